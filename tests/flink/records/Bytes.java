import java.io.*;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.net.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import javax.tools.ToolProvider;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.*;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.*;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.*;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.types.*;

/**
 * Bytes CASES.jsonl RECORDED.jsonl KRYO.txt: compiles each case's "declaration", fills its type with the "values", and
 * adds what Flink's serializer wrote as "bytes". It decides nothing about the bytes.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
public final class Bytes {
    private static final String IMPORTS = "import java.math.*; import java.time.*; import java.util.*;"
            + "import org.apache.flink.api.common.typeinfo.*; import org.apache.flink.api.java.tuple.*;"
            + "import org.apache.flink.types.Row;";

    public static void main(String[] args) throws Exception {
        List<ObjectNode> cases = new ObjectMapper().readerFor(ObjectNode.class).<ObjectNode>readValues(new File(args[0])).readAll();
        Path classes = Files.createDirectories(Path.of(args[0]).resolveSibling("classes"));
        StringBuilder source = new StringBuilder(IMPORTS);
        for (int i = 0; i < cases.size(); i++) {
            source.append(i == 0 ? "public class Cases {" : "").append("public static class Case" + i + " {");
            source.append(cases.get(i).get("declaration").asText()).append("public Object get() { return type; } }\n");
        }
        Path file = Files.writeString(classes.resolve("Cases.java"), source + "}");
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-encoding", "UTF-8", file.toString()) != 0) {
            System.exit(1);
        }
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, Bytes.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(loader);

        List<String> lines = new ArrayList<>();
        for (ObjectNode item : cases) {
            Object declared = loader.loadClass("Cases$Case" + lines.size()).getConstructor().newInstance();
            var type = (TypeInformation) declared.getClass().getMethod("get").invoke(declared);
            Object record = build(type, item.get("values"));
            try {
                item.put("bytes", HexFormat.of().formatHex(serialize(type, record)));
            } catch (NullFieldException | NullPointerException refusal) {
                item.put("bytes", "throws on null");
            }
            lines.add(item.toString());
        }
        Files.write(Path.of(args[1]), lines);

        HexFormat spaced = HexFormat.ofDelimiter(" ");
        Files.write(Path.of(args[2]), List.of(
                spaced.formatHex(serialize(TypeInformation.of(Event.class), new Event("alice", 1000, 3))),
                spaced.formatHex(serialize(TypeInformation.of(Event.class), new Event(null, 1000, 3))),
                spaced.formatHex(serialize(TypeInformation.of(Object.class), new Event("alice", 1000, 3)))));
    }

    private static byte[] serialize(TypeInformation type, Object record) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        type.createSerializer(new SerializerConfigImpl()).serialize(record, out);
        return out.getCopyOfBuffer();
    }

    private static Object build(TypeInformation type, JsonNode value) throws Exception {
        Class javaClass = type.getTypeClass();
        if (value.isNull()) return null;
        if (type instanceof GenericTypeInfo) throw new IllegalStateException("Kryo would write " + type);
        if (type instanceof PojoTypeInfo pojo) {
            Object object = javaClass.getConstructor().newInstance();
            var fields = javaClass.getFields();
            for (int i = 0; i < fields.length; i++) {
                fields[i].set(object, build(pojo.getTypeAt(pojo.getFieldIndex(fields[i].getName())), value.get(i)));
            }
            return object;
        }
        if (type instanceof TupleTypeInfoBase composite) {
            Object[] fields = new Object[value.size()];
            for (int i = 0; i < fields.length; i++) fields[i] = build(composite.getTypeAt(i), value.get(i));
            if (type instanceof RowTypeInfo) return Row.of(fields);
            Tuple tuple = Tuple.newInstance(fields.length);
            for (int i = 0; i < fields.length; i++) tuple.setField(fields[i], i);
            return tuple;
        }
        if (type instanceof ListTypeInfo list) {
            List items = new ArrayList();
            for (JsonNode item : value) items.add(build(list.getElementTypeInfo(), item));
            return items;
        }
        if (type instanceof MapTypeInfo map) {
            Map entries = new TreeMap();
            for (var entry : value.properties()) entries.put(entry.getKey(), build(map.getValueTypeInfo(), entry.getValue()));
            return entries;
        }
        if (javaClass.isArray()) {
            Class itemClass = javaClass.getComponentType();
            var item = type instanceof ObjectArrayTypeInfo array ? array.getComponentInfo() : TypeInformation.of(itemClass);
            Object items = Array.newInstance(itemClass, value.size());
            for (int i = 0; i < value.size(); i++) Array.set(items, i, build(item, value.get(i)));
            return items;
        }
        if (javaClass.isEnum()) return javaClass.getEnumConstants()[value.asInt()];
        return switch (javaClass.getSimpleName()) {
            case "String" -> value.asText();
            case "Boolean" -> value.asBoolean();
            case "Integer" -> value.asInt();
            case "Long" -> value.asLong();
            case "Double" -> value.asDouble();
            case "BigDecimal" -> new BigDecimal(value.asText());
            case "LocalDate" -> LocalDate.parse(value.asText());
            case "LocalTime" -> LocalTime.parse(value.asText());
            case "LocalDateTime" -> LocalDateTime.parse(value.asText().replace(' ', 'T'));
            case "Instant" -> value.isNumber() ? Instant.ofEpochMilli(value.asLong()) : Instant.parse(value.asText());
            default -> throw new IllegalStateException("no value for " + type);
        };
    }
}

/** No POJO: it has no constructor without arguments, and its fields cannot be set. */
class Event {
    private final String key;
    private final long time;
    private final double value;

    Event(String key, long time, double value) {
        this.key = key;
        this.time = time;
        this.value = value;
    }
}

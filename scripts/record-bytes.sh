# Records again what Flink's serializers write for the streams in tests/flink/records/, and the Kryo examples.
need_rust
need_flink
mkdir -p target/records

CASES=$PWD/target/records/cases.jsonl cargo test --quiet --lib -- --ignored records::tests::write_cases
javac -proc:none -cp "$FLINK_LIB/*" -d target/records tests/flink/records/Bytes.java
java -cp "$FLINK_LIB/*:target/records" Bytes target/records/cases.jsonl tests/flink/records/recorded.jsonl src/records/kryo.txt

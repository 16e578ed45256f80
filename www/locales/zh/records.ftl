record-kryo-plain = 键为 "alice"、时间为 1000、值为 3
record-kryo-null = 同一条记录，键为 null
record-kryo-unregistered = 第一条记录放在 Object 类型的流中：Kryo 会加上类名

record-kryo-plain = The key "alice", the time 1000 and the value 3
record-kryo-null = The same with a null key
record-kryo-unregistered = The first one in a stream of Object: Kryo adds the class's name

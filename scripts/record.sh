# Records every case in tests/flink/cases/ again from real Flink; `git diff` then shows what Flink does differently.
need_jdk_and_pip
mkdir -p target
for cases in tests/flink/cases/*.jsonl; do
    say "Recording $cases"
    tests/flink/record "$cases" target/recorded.jsonl
    mv target/recorded.jsonl "$cases"
done

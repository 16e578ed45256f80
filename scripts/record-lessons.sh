# Records every scenario that a lesson shows from real Flink. Run it after adding or changing a lesson.
need_rust
need_jdk_and_pip
mkdir -p target
TIDEMARK_LESSON_CASES=$PWD/target/lesson-cases.jsonl cargo test --quiet --lib every_scenario_has_a_recording
tests/flink/record target/lesson-cases.jsonl target/recorded.jsonl
mv target/recorded.jsonl tests/flink/cases/lessons.jsonl

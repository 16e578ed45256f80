//! Proposes a column for each role, from the names and from what the first rows hold.

use rustc_hash::FxHashSet;

use super::{
    Role,
    form::Form,
    kind::Kind,
    number::{is_missing, parse_loosely},
    settle::sample_times_ms,
    table::{Column, Table},
};

const TIME: &str = "time timestamp ts date datetime epoch at t when rowtime eventtime zeit zeitstempel datum 时间 日期";
const HAPPENED: &str =
    "event detection detected occurred created create measured generated origin source 事件 发生 采集";
const ARRIVED: &str = "arrival arrived arrive received receive recv ingest ingested ingestion processing processed proc \
                       proctime append logged inserted collected server 到达 接收 处理 入库";
const KEY: &str = "key 键";
const ENTITY: &str = "device user sensor customer account host client name symbol station gerät 设备 用户 传感器";
const LABEL: &str = "id no number code zip port index offset seq sequence partition status version year 编号";
const VALUE: &str = "value val wert 值";
const MEASURE: &str =
    "amount price total quantity qty count temperature temp reading weight bytes vc 金额 数量 温度 价格";
const SOURCE: &str = "source partition shard subtask 分区 来源";

/// The words of a name in lower case: `S.eventTime_ms` has s, event, time and ms.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        if character.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase());
        previous = character;
    }
    spaced
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn mentions(name: &str, hints: &str) -> bool {
    let words = words(name);
    // Chinese has no spaces between words.
    hints.split(' ').any(|hint| words.iter().any(|word| word == hint || !hint.is_ascii() && word.contains(hint)))
}

fn is_just(name: &str, hints: &str) -> bool {
    words(name).len() == 1 && mentions(name, hints)
}

fn last_field(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

pub fn is_time_name(name: &str) -> bool {
    mentions(name, TIME)
}

/// The best column for a role, among those that no role has yet.
pub fn propose(table: &Table<'_>, role: Role, chosen: &[Option<usize>]) -> Option<usize> {
    let taken: Vec<&Column> = chosen.iter().flatten().map(|&position| &table.columns[position]).collect();
    let is_free = |column: &Column| taken.iter().all(|other| other.time_address != column.time_address);
    let free =
        || table.columns.iter().enumerate().filter(|(_, column)| is_free(column) && column.kind != Kind::Missing);
    let time = chosen[Role::Time as usize].map(|position| &table.columns[position]);
    let numbers = free().filter(|(_, column)| column.kind == Kind::Number).count();
    let score = |column: &Column| match role {
        Role::Time => time_score(column, table.has_names || numbers > 1),
        Role::Arrival => arrival_score(column, time?),
        Role::Key if table.form == Form::AccessLog => (column.name == "path").then_some(0),
        Role::Key => key_score(column),
        Role::Value => value_score(column, numbers == 1 && (table.form != Form::Words || table.columns.len() <= 4)),
        Role::Source => (is_just(&column.name, SOURCE) && (2..=32).contains(&distinct(column))).then_some(0),
    };
    // Among equals, the first.
    free().filter_map(|(position, column)| Some((-score(column)?, position))).min().map(|(_, position)| position)
}

fn distinct(column: &Column) -> usize {
    column.sample.iter().filter(|text| !is_missing(text)).collect::<FxHashSet<_>>().len()
}

fn is_nearly_all(column: &Column, test: fn(&str) -> bool) -> bool {
    column.sample.iter().filter(|text| !test(text)).count() <= column.sample.len() / 10 + 1
}

fn time_score(column: &Column, needs_name: bool) -> Option<i32> {
    let name = &column.name;
    let by_kind = match column.kind {
        Kind::DateTime => 12,
        Kind::Epoch => 11,
        Kind::Clock | Kind::Date => 6,
        Kind::Number if is_time_name(name) || !needs_name => 2,
        _ => return None,
    };
    let hardly_changes = distinct(column) * 10 <= column.sample.len();
    let is_sparse = column.sample.iter().filter(|text| is_missing(text)).count() * 4 > column.sample.len();
    let signs = [
        (is_time_name(name), 3),
        (is_just(name, TIME), 1),
        (mentions(name, HAPPENED), 3),
        (mentions(name, ARRIVED), -4),
        (mentions(name, LABEL), -6),
        (hardly_changes, -3),
        (is_sparse, -4),
    ];
    Some(by_kind + total(&signs))
}

/// An arrival is named as one, or else it is a later time by which the file is sorted while the event times are not.
fn arrival_score(column: &Column, time: &Column) -> Option<i32> {
    let is_named = mentions(&column.name, ARRIVED);
    let is_like_time =
        column.kind.is_time() == time.kind.is_time() && column.kind.is_typed() && column.kind != Kind::Date;
    if !is_like_time || !column.kind.is_time() && !is_named || !is_nearly_all(column, |text| !is_missing(text)) {
        return None;
    }
    let pairs: Vec<(i64, i64)> =
        sample_times_ms(column).zip(sample_times_ms(time)).filter_map(|(arrival, time)| arrival.zip(time)).collect();
    let is_sorted = pairs.is_sorted_by_key(|pair| pair.0);
    let is_later = pairs.iter().filter(|(arrival_ms, time_ms)| arrival_ms >= time_ms).count() * 2 > pairs.len();
    let orders_the_file = is_sorted && is_later && !pairs.is_sorted_by_key(|pair| pair.1) && distinct(column) > 1;
    let names_a_time = column.kind.is_time() || is_time_name(&column.name) || is_just(&column.name, ARRIVED);
    (is_named && names_a_time || orders_the_file).then(|| total(&[(is_named, 2), (is_sorted, 3), (is_later, 1)]))
}

fn key_score(column: &Column) -> Option<i32> {
    let (name, distinct, rows) = (&column.name, distinct(column), column.sample.len());
    if is_just(last_field(name), KEY) {
        return Some(100);
    }
    let is_named = mentions(name, KEY) || mentions(name, ENTITY);
    let is_id = words(name).last().is_some_and(|word| word == "id");
    let is_label = column.kind == Kind::Text || column.kind == Kind::Number && (is_id || is_just(name, ENTITY));
    let holds_json = column.sample.iter().any(|text| text.starts_with('{'));
    let repeats = distinct * 4 <= rows * 3;
    let is_fit = is_label && !holds_json && !is_just(name, SOURCE) && (is_named || repeats && distinct > 1 || rows < 4);
    is_fit.then(|| total(&[(is_named, 3), (is_id, 1), (repeats, 2), (distinct > 1, 4), (column.kind == Kind::Text, 1)]))
}

/// Rows without a value cannot be read, so a column that is not named as the value must have one in nearly all.
fn value_score(column: &Column, is_only_number: bool) -> Option<i32> {
    let name = last_field(&column.name);
    let is_full = is_nearly_all(column, |text| parse_loosely(text).is_some());
    if is_just(name, VALUE) && column.kind.is_typed() {
        return Some(100);
    }
    let is_named = mentions(name, VALUE) || mentions(name, MEASURE);
    let has_fractions = column.sample.iter().filter_map(|text| parse_loosely(text)).any(|number| number.fract() != 0.0);
    let is_fit = column.kind == Kind::Number && is_full && !mentions(name, LABEL) && !is_time_name(name);
    (is_fit && (is_named || has_fractions || is_only_number)).then(|| total(&[(is_named, 2), (has_fractions, 1)]))
}

fn total(signs: &[(bool, i32)]) -> i32 {
    signs.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
}

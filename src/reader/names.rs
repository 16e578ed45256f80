//! What a name in the code gives away.

use crate::scenario::Aggregate;

/// `maxTempReducer` and `max_temp_reducer` both have the words max, temp and reducer.
pub fn words(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().take(200).collect();
    let pieces =
        characters.chunk_by(|last, next| next.is_alphanumeric() && !(next.is_uppercase() && last.is_lowercase()));
    pieces.map(|piece| piece.iter().filter(|it| it.is_alphanumeric()).collect::<String>().to_lowercase()).collect()
}

/// `keyBy` and `key_by` are one method.
pub fn plain(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn suggests_seconds(name: &str) -> bool {
    let words = words(name);
    words.iter().any(|word| ["second", "seconds", "sec", "secs"].contains(&&**word))
        && !words.iter().any(|word| word.starts_with("milli"))
        || words.len() > 1 && words.last().is_some_and(|last| last == "s")
}

pub fn suggested_aggregate(name: &str) -> Option<Aggregate> {
    const HINTS: [(Aggregate, &str); 6] = [
        (Aggregate::Distinct, "distinct unique uv"),
        (Aggregate::Avg, "avg average averager averaging mean"),
        (Aggregate::Max, "max maximum highest peak"),
        (Aggregate::Min, "min minimum lowest"),
        (Aggregate::Sum, "sum summing"),
        (Aggregate::Count, "count counter counting pv"),
    ];
    let words = words(name);
    HINTS
        .into_iter()
        .find(|(_, hints)| hints.split(' ').any(|hint| words.iter().any(|word| word == hint)))
        .map(|(it, _)| it)
}

/// Of `getShop`, `shop`, or a tuple's `f0` or `_1`.
pub fn field_named(name: &str) -> String {
    let position =
        |start, first: usize| Some((name.strip_prefix(start)?.parse::<u8>().ok()? as usize + 1 - first).to_string());
    let property = name.strip_prefix("get").filter(|rest| rest.starts_with(|it: char| it.is_ascii_uppercase()));
    position("f", 0)
        .or(position("_", 1))
        .unwrap_or_else(|| property.map_or(name.to_owned(), |it| it[..1].to_lowercase() + &it[1..]))
}

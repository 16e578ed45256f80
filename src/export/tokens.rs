//! Just enough lexing to colour the code that Tidemark itself writes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Plain,
    Keyword,
    Class,
    Literal,
}

const KEYWORDS: &str = "var new lambda public private static final class enum int long double boolean SET CREATE TABLE \
                        TEMPORARY VIEW AS WATERMARK FOR INTERVAL WITH SELECT FROM GROUP PARTITION BY CAST DISTINCT";

pub fn tokens(source: &str) -> impl Iterator<Item = (Token, &str)> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut rest = source;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let end = match first {
            '"' | '\'' => rest[1..].find(first).map(|closing| closing + 2),
            _ if is_word(first) => rest.find(|next| !is_word(next)),
            _ => rest.find(|next| is_word(next) || matches!(next, '"' | '\'')),
        };
        let text;
        (text, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let token = match first {
            '"' | '\'' | '0'..='9' => Token::Literal,
            _ if KEYWORDS.split(' ').any(|keyword| keyword == text) => Token::Keyword,
            'A'..='Z' => Token::Class,
            _ => Token::Plain,
        };
        Some((token, text))
    })
}

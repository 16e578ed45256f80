//! Lines that a program printed: web access logs, the Kafka console consumer's dumps, and words between spaces.

use csv::StringRecord;

use super::kind::Kind;

pub const ACCESS_COLUMNS: [&str; 11] =
    ["client", "identity", "user", "time", "method", "path", "protocol", "status", "bytes", "referer", "agent"];
pub const KAFKA_COLUMNS: [&str; 5] = ["timestamp", "partition", "offset", "key", "value"];

/// Splits at runs of spaces. What stands in quotes, square brackets or a closing JSON object is one word.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line.trim();
    std::iter::from_fn(move || {
        let enclosed = match rest.chars().next()? {
            '"' => (1..rest.len()).find(|&at| rest.as_bytes()[at] == b'"' && rest.as_bytes()[at - 1] != b'\\'),
            '[' => rest.find(']'),
            '{' if rest.ends_with('}') => return Some(std::mem::take(&mut rest)),
            _ => None,
        };
        let (word, after) = match enclosed {
            Some(end) => (&rest[1..end], &rest[end + 1..]),
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        rest = after.trim_start();
        Some(word)
    })
}

/// Reads the common or combined log format into [`ACCESS_COLUMNS`]. Words before the client, such as a virtual host,
/// are passed over, and those after the agent follow it.
pub fn access_line(line: &str, cells: &mut StringRecord) -> Option<()> {
    let (before, rest) = line.split_once(" [")?;
    let (time, rest) = rest.split_once("] ").filter(|(_, rest)| rest.starts_with('"'))?;
    let mut before = before.split_whitespace().rev();
    let (user, identity, client) = (before.next()?, before.next()?, before.next()?);
    let mut rest = words(rest);
    let mut request = rest.next()?.split(' ');
    let [method, target, protocol] = [(); 3].map(|()| request.next().unwrap_or_default());
    let path = target.split('?').next()?;
    let (status, bytes) = (rest.next()?, rest.next().filter(|&bytes| bytes != "-").unwrap_or("0"));
    cells.extend([client, identity, user, time, method, path, protocol, status, bytes].into_iter().chain(rest));
    Some(())
}

pub fn is_access_line(line: &str) -> bool {
    let mut cells = StringRecord::new();
    access_line(line, &mut cells).is_some() && Kind::of(&cells[3]) == Kind::DateTime
}

/// Reads a line that `kafka-console-consumer` printed with `print.timestamp=true` into [`KAFKA_COLUMNS`].
pub fn kafka_line(line: &str, cells: &mut StringRecord) -> Option<()> {
    let line = line.trim_start();
    let rest = line.strip_prefix("CreateTime:").or_else(|| line.strip_prefix("LogAppendTime:"))?;
    let (timestamp, rest) =
        rest.split_at(rest.find(|next: char| !next.is_ascii_digit() && next != '-').unwrap_or(rest.len()));
    // `key.separator` stands between all the parts. A terminal may have turned its tabs into spaces.
    let separator = rest.chars().next().unwrap_or('\t');
    let mut rest = rest.trim_start_matches(separator);
    let mut labelled = |label: &str| {
        let Some(after) = rest.strip_prefix(label) else { return "" };
        let (part, after) = after.split_once(separator).unwrap_or((after, ""));
        rest = after.trim_start_matches(' ');
        part
    };
    let (partition, offset) = (labelled("Partition:"), labelled("Offset:"));
    labelled("NO_HEADERS");
    let (front, value) = match rest.find('{').filter(|_| rest.trim_end().ends_with('}')) {
        // An object may hold the separator, unless that is a tab.
        Some(start) if separator != '\t' => rest.split_at(start),
        _ => rest.rsplit_once(separator).unwrap_or(("", rest)),
    };
    let key = front.trim_end_matches(separator).rsplit(separator).next().filter(|&key| key != "null");
    cells.extend([timestamp, partition, offset, key.unwrap_or_default(), value]);
    Some(())
}

pub fn is_kafka_line(line: &str) -> bool {
    kafka_line(line, &mut StringRecord::new()).is_some()
}

/// What a consumer prints besides the messages.
pub fn is_consumer_remark(line: &str) -> bool {
    line.trim_start_matches("^C").starts_with("Processed a total of") || line.starts_with("% ")
}

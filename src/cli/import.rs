//! `tidemark import`

use std::{
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{failure::Failure, input, terminal::printable};
use crate::{
    import::{
        Choice, Control, DateOrder, DecimalMark, FormName, Options, Order, Refusal, Report, Role, Unit, decode, import,
        is_scenario, unit_name,
    },
    scenario::{Kind, Named, Pace, Scenario, Setting},
    text::{Arg, Language, Message, Wording, Zone, msg, parse_duration},
};

#[derive(clap::Args)]
#[command(after_help = "A COLUMN is a header name, a position from 1, a dotted JSON path, or `none`.\n\
                        Columns and settings that are left out are worked out from the file, and reported on standard error.")]
pub struct Arguments {
    /// Delimited text, JSON, JSON Lines, a Kafka dump or an access log; - for standard input
    file: PathBuf,
    /// When each event happened
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// When each event arrived; with none, rows arrive in file order
    #[arg(long, value_name = "COLUMN")]
    arrival: Option<String>,
    /// What the stream is keyed by
    #[arg(long, value_name = "COLUMN")]
    key: Option<String>,
    /// The number to aggregate; with none, events are counted
    #[arg(long, value_name = "COLUMN")]
    value: Option<String>,
    /// The source or partition, each of which has its own watermark
    #[arg(long, value_name = "COLUMN")]
    source: Option<String>,
    /// The text that is counted once in each window, such as a user
    #[arg(long, value_name = "COLUMN")]
    visitor: Option<String>,
    /// Keep only rows that meet this: COLUMN=TEXT or !=, or for numbers <, <=, > or >=. It may be repeated
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
    /// How the times are written, in Java's letters, such as 'yyMMdd HHmmss'. It may span several cells
    #[arg(long, value_name = "PATTERN")]
    time_format: Option<String>,
    /// Unit of times that are numbers
    #[arg(long, value_parser = named::<Unit>, value_name = "s|ms|us|ns|excel")]
    unit: Option<Unit>,
    /// Zone of dates that state none, such as +08:00 or Asia/Shanghai [default: UTC]
    #[arg(long, allow_hyphen_values = true)]
    zone: Option<String>,
    /// Encoding of the file, such as gbk or windows-1252
    #[arg(long, default_value = "utf-8")]
    encoding: String,
    /// Order of day, month and year in dates like 03/04/2026
    #[arg(long, value_parser = named::<DateOrder>, value_name = "dmy|mdy|ymd")]
    date_order: Option<DateOrder>,
    /// Decimal mark of numbers like 1,234
    #[arg(long, value_parser = named::<DecimalMark>, value_name = "point|comma")]
    decimal: Option<DecimalMark>,
    /// Year of dates that state none
    #[arg(long, value_parser = clap::value_parser!(i16).range(1..=9999))]
    year: Option<i16>,
    /// Without an arrival column: the time between rows, such as 200ms, or their rate, such as 5000/s
    #[arg(long)]
    pace: Option<String>,
    /// Without an arrival column: the order in which the rows arrived
    #[arg(long, value_parser = named::<Order>, value_name = "file|reversed|interleaved")]
    order: Option<Order>,
    /// Size of your job's tumbling window, such as 1min
    #[arg(long, value_name = "SIZE")]
    window: Option<String>,
    /// Go on without the rows that cannot be read
    #[arg(long)]
    skip_unreadable: bool,
    /// Form of the file
    #[arg(long, value_parser = named::<FormName>, value_name = "delimited|words|json|logfmt|kafka|access-log")]
    form: Option<FormName>,
    /// What stands between the cells, or a Kafka dump's key.separator; `tab` for a tab
    #[arg(long, allow_hyphen_values = true, value_name = "TEXT")]
    separator: Option<String>,
    /// The line that names the columns, from 1, or `none`
    #[arg(long, value_parser = header_line, value_name = "LINE|none")]
    header: Option<usize>,
    /// Keep the other columns as each event's further fields
    #[arg(long)]
    fields: bool,
    /// Make a join of the file's two sources, or with --right of two files [default with --right: interval]
    #[arg(long, value_parser = join_kind, value_name = "interval|window|temporal")]
    join: Option<Kind>,
    /// The right side of a join: a scenario, or a file that the same flags can read
    #[arg(long, value_name = "FILE")]
    right: Option<PathBuf>,
    /// An interval join's bounds on the right time less the left, such as 0..15min
    #[arg(long, allow_hyphen_values = true, value_name = "LOWER..UPPER")]
    bounds: Option<String>,
}

fn join_kind(text: &str) -> Result<Kind, &'static str> {
    Kind::from_name(&format!("{text}_join")).ok_or("use one of: interval, window, temporal")
}

fn named<T: Named>(text: &str) -> Result<T, String> {
    T::from_name(text).ok_or_else(|| {
        format!("use one of: {}", T::ALL.iter().map(|choice| choice.name()).collect::<Vec<_>>().join(", "))
    })
}

fn header_line(text: &str) -> Result<usize, &'static str> {
    if text == "none" { Ok(0) } else { text.parse().map_err(|_| "use a line's number, or none") }
}

pub fn run(arguments: &Arguments, language: Language, out: &mut impl Write) -> Result<(), Failure> {
    let Arguments { time, arrival, key, value, source, visitor, unit, date_order, decimal, year, .. } = arguments;
    let options = Options {
        further_keys: Vec::new(),
        notes: Vec::new(),
        is_unit_of_job: false,
        columns: [time, arrival, key, value, source, visitor].map(|given| match given.as_deref() {
            None => Choice::Proposed,
            Some("none") => Choice::None,
            Some(name) => Choice::Named(name.to_owned()),
        }),
        unit: *unit,
        zone: arguments.zone.as_deref().map(Zone::parse).transpose()?,
        date_order: *date_order,
        decimal: *decimal,
        year: *year,
        pace: arguments.pace.as_deref().map(Pace::parse).transpose()?,
        keeps_fields: arguments.fields,
        form: arguments.form,
        separator: arguments.separator.clone(),
        header_line: arguments.header,
        conditions: arguments.conditions.clone(),
        time_format: arguments.time_format.clone(),
        order: arguments.order,
        window_ms: arguments.window.as_deref().map(|size| parse_duration(size, 1)).transpose()?,
        skips_unreadable: arguments.skip_unreadable,
    };
    let mut scenario = read(&arguments.file, arguments, &options, language)?;
    if let Some(right) = &arguments.right {
        scenario = scenario.with_right_side(&read(right, arguments, &options, language)?);
        if scenario.guesses.pace {
            eprintln!("{}", scenario.wording(language).say(&msg!("import-note-sides-by-time")));
        }
    }
    if arguments.join.is_some() || arguments.right.is_some() || arguments.bounds.is_some() {
        scenario = joined(&scenario, arguments, language)?;
    }
    // Standard output looks for line ends in all that it is given, which large pieces make cheap.
    let mut out = BufWriter::with_capacity(1 << 18, out);
    scenario.write_json(&mut out)?;
    Ok(out.flush()?)
}

fn read(file: &Path, arguments: &Arguments, options: &Options, language: Language) -> Result<Scenario, Failure> {
    let bytes = input::bytes(file)?;
    let text = decode(&bytes, &arguments.encoding).map_err(with_flag)?;
    if arguments.right.is_some() && is_scenario(&text) {
        return Ok(Scenario::from_json(&text)?);
    }
    Ok(reported(&text, options, arguments.right.is_some(), language)?)
}

/// Imports, and says on standard error how. A side of a join does not keep a pace that is guessed for it alone.
pub fn reported(text: &str, options: &Options, is_side: bool, language: Language) -> Result<Scenario, Message> {
    let (mut report, scenario) = import(text, options, &mut |_| {});
    report.pace.take_if(|_| is_side);
    let scenario = scenario.map_err(with_flag)?;
    let wording = scenario.wording(language).for_terminal();
    remarks(&report, options, scenario.events.len(), &wording)
        .for_each(|remark| eprintln!("{}", printable(&wording.say(&remark))));
    Ok(scenario)
}

fn joined(scenario: &Scenario, arguments: &Arguments, language: Language) -> Result<Scenario, Failure> {
    if scenario.sources != 2 {
        return Err(msg!("import-join-sides").into());
    }
    if let [left, right] = &scenario.source_names[..] {
        let note = msg!("import-note-left-side", left = left.as_str(), right = right.as_str());
        eprintln!("{}", printable(&scenario.wording(language).for_terminal().say(&note)));
    }
    let mut joined = scenario.as_join(arguments.join.unwrap_or(Kind::IntervalJoin));
    match (&arguments.bounds, joined.get(Setting::Upper(0))) {
        (Some(_), None) => return Err(msg!("import-bounds-of-other-join").into()),
        (Some(text), Some(_)) => {
            let (lower, upper) =
                text.split_once("..").ok_or_else(|| msg!("import-not-bounds", text = text.as_str()))?;
            joined = joined
                .with(Setting::Lower(0), parse_duration(lower, 1)?)
                .with(Setting::Upper(0), parse_duration(upper, 1)?);
        }
        (None, Some(upper_ms)) if !scenario.is_join() => {
            eprintln!("{}", joined.wording(language).say(&msg!("import-note-bounds", upper = Arg::Duration(upper_ms))));
        }
        (None, _) => {}
    }
    joined.check()?;
    Ok(joined)
}

fn with_flag(Refusal { cause, control }: Refusal) -> Message {
    let flag = match control {
        None => return cause,
        Some(Control::Column(role)) => {
            ["--time", "--arrival", "--key", "--value", "--source", "--visitor"][role as usize]
        }
        Some(Control::Encoding) => "--encoding",
        Some(Control::Conditions) => "--where",
        Some(Control::Separator) => "--separator",
        Some(Control::Header) => "--header",
        Some(Control::TimeFormat) => "--time-format",
        Some(Control::Unit) => "--unit s|ms|us|ns|excel, --time-format",
        Some(Control::SkipUnreadable) => "--skip-unreadable",
        Some(Control::Zone) => "--zone",
        Some(Control::DateOrder) => "--date-order dmy|mdy|ymd",
        Some(Control::Decimal) => "--decimal point|comma",
        Some(Control::Year) => "--year",
    };
    msg!("import-use-flag", cause = cause, flag = flag)
}

/// A note about a guess says how to replace it.
fn with_own_flag(note: Message) -> Message {
    let flags = [
        ("import-note-pace", "--pace"),
        ("import-note-window", "--window"),
        ("import-note-utc", "--zone"),
        ("import-note-newest-first", "--order reversed"),
        ("import-note-unused-times", "--time, --arrival"),
    ];
    match flags.into_iter().find(|&(id, _)| id == note.id) {
        Some((_, flag)) => msg!("import-use-flag", cause = note, flag = flag),
        None => note,
    }
}

fn remarks(report: &Report, options: &Options, events: usize, wording: &Wording) -> impl Iterator<Item = Message> {
    let chosen = Role::ALL.into_iter().filter_map(|role| {
        let unit =
            report.unit.filter(|_| role == Role::Time).map(|unit| format!(" ({})", wording.say(&unit_name(unit))));
        let name = &report.columns[report.chosen[role as usize]?].0;
        let mark = if options.columns[role as usize] == Choice::Proposed { "*" } else { "" };
        Some(format!("{} = {name}{mark}{}", wording.say(&role.name()), unit.unwrap_or_default()))
    });
    let unlisted = report.skipped_count - report.skipped.len();
    [msg!("import-read-with", events = events, columns = chosen.collect::<Vec<_>>().join(", "))]
        .into_iter()
        .chain(
            report
                .chosen
                .iter()
                .zip(&options.columns)
                .any(|(it, choice)| it.is_some() && *choice == Choice::Proposed)
                .then(|| msg!("import-guess-mark")),
        )
        .chain(
            report
                .pace
                .filter(|_| options.pace.is_none())
                .map(|pace| msg!("import-note-pace", pace = pace.to_string()))
                .map(with_own_flag),
        )
        .chain(report.notes.iter().cloned().map(with_own_flag))
        .chain((report.skipped_count > 0).then(|| msg!("import-skipped", rows = report.skipped_count)))
        .chain(
            report
                .skipped
                .iter()
                .map(|row| msg!("import-skipped-line", line = row.line.to_string(), cause = row.cause.clone())),
        )
        .chain((unlisted > 0).then(|| msg!("import-skipped-more", rows = unlisted)))
}

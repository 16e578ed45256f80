//! The table environment and the job's configuration.

use super::{
    machine::Machine,
    value::{Argument, Call, Stream, Value},
};
use crate::{
    reader::{
        flow::Input,
        job::{
            CHARACTERISTIC_OPTION, Configured, IDLE_OPTION, INTERVAL_OPTION, MODE_OPTION, RETENTION_OPTION,
            UNSHOWN_OPTIONS, ZONE_OPTION,
        },
        remark::{Mark, Remark},
        sql::{self, Relation},
        text::Text,
        tokens::span_of,
    },
    text::msg,
};

const OPTION_CONSTANTS: [(&str, &str); 5] = [
    ("AUTO_WATERMARK_INTERVAL", INTERVAL_OPTION),
    ("TABLE_EXEC_SOURCE_IDLE_TIMEOUT", IDLE_OPTION),
    ("LOCAL_TIME_ZONE", ZONE_OPTION),
    ("IDLE_STATE_RETENTION", RETENTION_OPTION),
    ("RUNTIME_MODE", MODE_OPTION),
];

fn table<'a>(relation: Relation) -> Value<'a> {
    Value::stream(Stream { relation, ..Stream::default() })
}

impl<'a> Machine<'a, '_> {
    pub fn execute(&mut self, text: &Text) -> Option<Value<'a>> {
        self.spend(text.string.len() / 2).then_some(())?;
        self.unexecuted.retain(|_, other| other.string != text.string);
        let result = sql::run(text, self.job, &mut self.catalog);
        result.unwrap_or_else(|failure| self.failure.replace(failure).and(None)).map(table)
    }

    /// A call on an environment, its configuration or a schema. `None` for any other.
    pub fn table_call(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let name = call.value(0).and_then(Value::string).and_then(|path| path.rsplit('.').next());
        match (&*call.method, call.value(0)) {
            ("executesql" | "sqlquery" | "sqlupdate" | "addinsertsql", Some(Value::Text(text))) => {
                return self.execute(text).or(Some(self.open(call.whole, "")));
            }
            ("executesql" | "sqlquery", Some(_)) => {
                self.job.remark(Remark::new(Mark::LeftOut, call.at, msg!("reader-sql-elsewhere")))
            }
            ("from" | "frompath" | "scan", _) => return Some(table(self.catalog.get(name?))),
            ("fromdatastream" | "fromchangelogstream", _) => return Some(table(self.declared_table(&call.arguments)?)),
            (
                "createtemporaryview" | "registertable" | "registerdatastream" | "createtemporarytable" | "createtable",
                _,
            ) => {
                let relation = self.declared_table(&call.arguments[1.min(call.arguments.len())..])?;
                self.catalog.insert(name?, relation);
            }
            ("todatastream" | "toappendstream" | "toretractstream" | "tochangelogstream", Some(stream)) => {
                return Some(stream.clone());
            }
            // A schema or a descriptor is known by nothing but its watermark.
            ("watermark", _) => {
                let Value::Text(expression) = call.value(1)? else { return None };
                let mut strategy = sql::watermark(expression, self.job)?;
                strategy.time.is_local = self.source(call.whole).contains("_LTZ");
                return Some(Value::Strategy(Box::new(strategy)));
            }
            ("schema", Some(strategy @ Value::Strategy(_))) => return Some(strategy.clone()),
            _ => self.configure(call)?,
        }
        Some(self.open(call.whole, ""))
    }

    /// A stream or a descriptor, and then a schema or fields.
    fn declared_table(&mut self, arguments: &[Argument<'a>]) -> Option<Relation> {
        let mut relation = self.open_stream(&arguments.first()?.value, span_of(arguments[0].code)).relation;
        for argument in arguments {
            if let Value::Strategy(strategy) = &argument.value {
                relation.flow.is_time_local = strategy.time.is_local;
                relation.flow.inputs = vec![Input {
                    merged_at: None,
                    name: None,
                    strategy: Some((**strategy).clone()),
                    is_whole: true,
                    partitions_at: relation.flow.inputs[0].partitions_at,
                }];
            }
            let fields = argument.value.string().unwrap_or(self.source(span_of(argument.code))).to_lowercase();
            let before = fields.split("proctime").next().filter(|before| before.len() < fields.len());
            let name = before
                .and_then(|it| it.rsplit(|it: char| !it.is_alphanumeric() && it != '_').find(|word| !word.is_empty()));
            relation.flow.processing_times.extend(name.map(str::to_owned));
        }
        Some(relation)
    }

    fn configure(&mut self, call: &Call<'a>) -> Option<()> {
        let (key, position) = match (&*call.method, call.value(0)) {
            ("setautowatermarkinterval", _) => (INTERVAL_OPTION, 0),
            ("setlocaltimezone", _) => (ZONE_OPTION, 0),
            ("setidlestateretention" | "setidlestateretentiontime", _) => (RETENTION_OPTION, 0),
            ("setruntimemode", _) => (MODE_OPTION, 0),
            ("setstreamtimecharacteristic", _) => (CHARACTERISTIC_OPTION, 0),
            ("setparallelism", Some(Value::Number(parallelism))) => {
                self.job.is_serial = parallelism.value == 1;
                return Some(());
            }
            ("inbatchmode", _) if !self.frame.is_conditional => {
                self.job.options.insert(MODE_OPTION.to_owned(), Configured::Text(Text::new("batch", call.at)));
                return Some(());
            }
            ("set" | "setstring" | "setlong" | "setinteger" | "setboolean" | "put", Some(key)) => {
                let unshown = UNSHOWN_OPTIONS.into_iter().find(|&name| Some(name) == key.string());
                let constant = OPTION_CONSTANTS
                    .into_iter()
                    .find(|&(constant, name)| constant == key.word() || Some(name) == key.string());
                (constant.map(|(_, name)| name).or(unshown)?, 1)
            }
            _ => return None,
        };
        let argument = call.arguments.get(position)?;
        let value = match &argument.value {
            Value::Text(text) => Configured::Text(text.clone()),
            Value::Truth(truth) => Configured::Text(Text::new(&truth.to_string(), call.at)),
            Value::Open(open) if [MODE_OPTION, CHARACTERISTIC_OPTION].contains(&key) || open.word == "UTC" => {
                Configured::Text(Text::new(open.word, open.unknown.at))
            }
            other if key == ZONE_OPTION => Configured::Text(self.as_text(other.clone(), call.at)),
            _ => Configured::Amount(self.amount(call, position)),
        };
        if self.frame.is_conditional {
            // A job that may run either way is shown as a stream.
            if key == MODE_OPTION {
                return Some(());
            }
            self.job.remark(Remark::new(Mark::Warning, call.at, msg!("reader-branch")));
        }
        self.job.options.insert(key.to_owned(), value);
        Some(())
    }
}

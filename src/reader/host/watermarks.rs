//! Watermark strategies, new and old, and the field that they take the time from.

use super::{
    declarations::returned,
    functions::field_in,
    machine::Machine,
    value::{Argument, Call, Code, Object, Value},
};
use crate::{
    import::Unit,
    reader::{
        amount::{Amount, Spelling},
        flow::{Strategy, TimeField},
        key::KeyFields,
        names::suggests_seconds,
        remark::{Fault, Mark, Remark},
        time_unit::field_unit,
        tokens::{Kind, Span, Syntax, flat, span_of},
    },
    scenario::Formula,
    text::msg,
};

const TIME_METHODS: &str = "extractTimestamp extract_timestamp extractAscendingTimestamp createTimestampAssigner";

impl<'a> Machine<'a, '_> {
    /// `forBoundedOutOfOrderness` and the other methods that make a strategy.
    pub fn strategy_call(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let (bounded, idle) = match self.syntax {
            Syntax::Python => (
                Spelling::Within("for_bounded_out_of_orderness({})", &Spelling::PythonDuration),
                Spelling::Within(".with_idleness({})", &Spelling::PythonDuration),
            ),
            _ => (
                Spelling::Within("forBoundedOutOfOrderness({})", &Spelling::JavaDuration),
                Spelling::Within(".withIdleness({})", &Spelling::JavaDuration),
            ),
        };
        let strategy = match &*call.method {
            "forboundedoutoforderness" => Strategy::delayed(self.duration(call, 0), Formula::DataStream),
            "formonotonoustimestamps" => Strategy::delayed(Ok(Amount::new(0, call.at, bounded)), Formula::DataStream),
            "forgenerator" => self.strategy(call.value(0)?, call.at)?,
            "nowatermarks" => Strategy { sends_none: true, ..Strategy::default() },
            _ => return None,
        };
        // Until it is given a timestamp assigner.
        let time = TimeField { of_record_at: Some(call.at), ..TimeField::default() };
        Some(self.kept(Strategy { idle_spelling: Some((call.at.just_after(), idle)), time, ..strategy }, false))
    }

    /// The helpers of a job that Tidemark has exported.
    pub fn exported_strategy(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let strategy = match call.name {
            "newestMinus" => Strategy::delayed(self.duration(call, 0), Formula::Sql),
            "sentOnlyAfterEvery" | "sentAlsoAfterEvery" => Strategy {
                every_events: Some(self.amount(call, 0).ok()?.value),
                is_off_timer: call.name == "sentOnlyAfterEvery",
                ..self.strategy(call.value(1)?, call.at)?
            },
            _ => return None,
        };
        Some(self.kept(
            Strategy {
                idle_spelling: Some((
                    call.at.just_after(),
                    Spelling::Within(".withIdleness({})", &Spelling::JavaDuration),
                )),
                ..strategy
            },
            false,
        ))
    }

    /// A fragment may never attach it.
    fn kept(&mut self, strategy: Strategy, is_refinement: bool) -> Value<'a> {
        self.job.strategies.pop_if(|last| is_refinement && last.delay.at == strategy.delay.at);
        self.job.strategies.push(strategy.clone());
        Value::Strategy(Box::new(strategy))
    }

    pub fn call_on_strategy(&mut self, mut strategy: Strategy, call: &Call<'a>) -> Value<'a> {
        match (&*call.method, call.arguments.first()) {
            ("withidleness", _) => match self.duration(call, 0) {
                Ok(timeout) => strategy.idle_after = Some(timeout),
                Err(fault) => strategy.faults = strategy.faults.into_iter().take(3).chain([fault]).collect(),
            },
            ("withtimestampassigner", Some(assigner)) => strategy.time = self.time_field(assigner),
            ("withwatermarkalignment", _) => {
                self.job.remark(Remark::new(Mark::LeftOut, call.at, msg!("reader-alignment")))
            }
            _ => return Value::Strategy(Box::new(strategy)),
        }
        self.kept(strategy, true)
    }

    /// Whatever is handed over where a strategy belongs. `None` if it is none.
    pub fn strategy(&mut self, value: &Value<'a>, at: Span) -> Option<Strategy> {
        self.deeper(1, |machine| match value {
            Value::Strategy(strategy) => Some((**strategy).clone()),
            Value::Function(function) => machine.invoke(*function, &[]).and_then(|made| machine.strategy(&made, at)),
            Value::Object(object) => machine.strategy_of_object(object),
            Value::Open(open) => Some(Strategy::delayed(Err(open.unknown.fault_of_strategy()), Formula::DataStream)),
            // The user's answer to that.
            Value::Duration(delay) => {
                machine.job.remark(Remark::new(Mark::Assumed, delay.at, msg!("reader-answered-strategy")));
                Some(Strategy::delayed(Ok(delay.clone()), Formula::DataStream))
            }
            Value::Number(_) => Some(Strategy::delayed(
                Err(Fault::at(at, msg!("reader-needs-unit", code = machine.source(at)))),
                Formula::DataStream,
            )),
            _ => None,
        })?
    }

    fn strategy_of_object(&mut self, object: &Object<'a>) -> Option<Strategy> {
        let (class, arguments) = self.flink_class(object);
        let delay = arguments.first().map(|delay| self.duration_of(delay));
        let in_order = || Ok(Amount::fixed(0, object.at));
        let strategy = match class {
            "BoundedOutOfOrdernessTimestampExtractor" => {
                Strategy { is_of_old_api: true, ..Strategy::delayed(delay?, Formula::Sql) }
            }
            "AscendingTimestampExtractor" => {
                Strategy { is_of_old_api: true, ..Strategy::delayed(in_order(), Formula::DataStream) }
            }
            "BoundedOutOfOrdernessWatermarks" => Strategy::delayed(delay?, Formula::DataStream),
            "AscendingTimestampsWatermarks" => Strategy::delayed(in_order(), Formula::DataStream),
            "Strategy" => return self.strategy(&arguments.first()?.value, object.at),
            _ => {
                let Some(scope) = self.fields(object) else {
                    let open = self.named(self.open(object.at, ""), object.class);
                    return self.strategy(&open, object.at);
                };
                match self.function(scope, "createWatermarkGenerator", 1).filter(|it| it.scope == scope) {
                    Some(create) => self.strategy(&Value::Function(create), object.at)?,
                    None => self.hand_written_generator(object, scope),
                }
            }
        };
        let own = self.method_body(object, TIME_METHODS);
        Some(Strategy { time: own.map_or(strategy.time.clone(), |body| self.time_in(body)), ..strategy })
    }

    pub fn time_field(&mut self, assigner: &Argument<'a>) -> TimeField {
        let body = self.function_code(assigner, TIME_METHODS);
        self.time_in(body)
    }

    fn time_in(&mut self, body: Code<'a>) -> TimeField {
        let code = returned(body, self.syntax);
        self.spend(flat(body).count());
        let has = |sign: &str| flat(code).any(|node| node.is(sign));
        // Of `e.meta.ts * 1000`, the whole path.
        let term =
            code.split(|node| node.is_any("* / //")).find(|term| term.iter().any(|node| node.kind == Kind::Word));
        let path = term.and_then(|term| KeyFields::of(term, Span::default(), false).paths.pop());
        let name = field_in(code).map(|last| path.filter(|it| it.ends_with(&format!(".{last}"))).unwrap_or(last));
        let unit = field_unit(code, 1.0);
        let divides = flat(code).any(|node| node.number() == Some(1000.0)) && (has("/") || has("//"));
        let is_of_clock =
            (has("currentTimeMillis") || has("now")) && !flat(body).any(|node| node.is_any("if ? try - +"));
        let gives_seconds =
            divides || has("getEpochSecond") || has("toEpochSecond") || name.as_deref().is_some_and(suggests_seconds);
        let is_parsed =
            flat(body).any(|node| node.is_any("parse strptime getTime toInstant toEpochMilli toEpochSecond"));
        TimeField {
            unit: unit.filter(|_| !is_parsed),
            seems_seconds_at: (gives_seconds && unit != Some(Unit::Seconds) && !has("*")).then(|| span_of(code)),
            wall_clock_at: is_of_clock.then(|| span_of(code)),
            name: name.filter(|_| !is_of_clock),
            ..TimeField::default()
        }
    }
}

//! `--control`: steps as lines of JSON on standard input, with a line in reply to each.

use std::fmt;
use std::io::{BufRead, Read, stdin};

use anyhow::{Result, bail, ensure};
use ayocpc_debug::{Prefer, Value as Worked};
use ayocpc_session::steps::Step;
use ayocpc_session::text::readable;
use ayocpc_session::{News, Reading, Session, Setup};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, json};

use crate::flags::Launch;
use crate::terminal;

const MAX_REQUEST: u64 = 1 << 20;

type Reply = Map<String, Value>;

/// Two things that a script can ask for have no use in a case.
enum Order {
    Step(Step),
    Picture,
    Evaluate(String),
}

/// The steps of one line, each by its name, in the order in which they were written.
struct Request(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Request {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(r#"a step, such as {"wait": 1}, or a list of them"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut steps: A) -> Result<Self, A::Error> {
        while let Some(step) = steps.next_entry()? {
            self.0.push(step);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut requests: A) -> Result<Self, A::Error> {
        while let Some(Self(steps)) = requests.next_element()? {
            self.0.extend(steps);
        }
        Ok(self)
    }
}

/// It catches no signal: it waits on its input most of the time, and leaves nothing unsaved then.
pub fn run(launch: &Launch) -> Result<()> {
    let (mut session, setup) = (launch.session(), launch.setup());
    session.expect_any_steps();
    session.power_on(&setup)?;
    let outcome = serve(&mut session, &setup);
    terminal::first_failure(outcome, session.cpc.finish())
}

fn serve(session: &mut Session, setup: &Setup) -> Result<()> {
    while !session.steps.is_done() {
        session.advance()?;
    }
    let (mut input, mut line) = (stdin().lock(), Vec::new());
    while !session.steps.exit_requested {
        line.clear();
        if input
            .by_ref()
            .take(MAX_REQUEST + 1)
            .read_until(b'\n', &mut line)?
            == 0
        {
            break;
        }
        if line.len() as u64 > MAX_REQUEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        } else if line.trim_ascii().is_empty() {
            continue;
        }
        let mut reply = Reply::new();
        let outcome = obey(&line, session, setup, &mut reply);
        session.cpc.media.rest(session.cpc.driver.machine_mut());
        (session.cpc.take_news().into_iter()).for_each(|news| add(news, &mut reply));
        reply.insert("ok".into(), outcome.is_ok().into());
        reply.extend(
            outcome
                .err()
                .map(|error| ("error".into(), format!("{error:#}").into())),
        );
        terminal::write(format!("{}\n", Value::Object(reply)).as_bytes())?;
    }
    Ok(())
}

fn obey(line: &[u8], session: &mut Session, setup: &Setup, reply: &mut Reply) -> Result<()> {
    ensure!(
        line.len() as u64 <= MAX_REQUEST,
        "the request is over the limit of 1 MB"
    );
    // PowerShell begins what it pipes with a byte order mark.
    let Request(written) =
        serde_json::from_slice(line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line))?;
    ensure!(!written.is_empty(), "the request has no step");
    let orders = written
        .into_iter()
        .map(|(name, value)| match (name.as_str(), value) {
            ("picture", Value::Bool(true)) => Ok(Order::Picture),
            ("evaluate", Value::String(text)) => Ok(Order::Evaluate(text)),
            ("picture" | "evaluate", _) => bail!("picture takes true, and evaluate an expression"),
            (_, value) => Ok(Order::Step(serde_json::from_value(Value::from_iter([(
                name, value,
            )]))?)),
        });
    for order in orders.collect::<Result<Vec<Order>>>()? {
        match order {
            Order::Step(step) => {
                session.give_step(step, setup)?;
                while session.is_busy() {
                    session.advance()?;
                }
            }
            Order::Picture => {
                let png = BASE64_STANDARD.encode(session.cpc.driver.screenshot_png());
                reply.insert("png".into(), png.into());
            }
            Order::Evaluate(text) => {
                let expression = session.cpc.scope(Prefer::Variables).parse(&text);
                let value = expression.and_then(|it| it.value(session.machine()));
                reply.insert(
                    "value".into(),
                    match value.map_err(anyhow::Error::msg)? {
                        Worked::Number(number) if number.fract() == 0.0 => (number as i64).into(),
                        Worked::Number(number) => number.into(),
                        Worked::Text(text) => text.into(),
                    },
                );
            }
        }
    }
    Ok(())
}

fn add(news: News, reply: &mut Reply) {
    let (key, value) = match news {
        News::LooksForPlus => return,
        News::Notice(notice) | News::NeedsAmstradRoms { notice, .. } => {
            return terminal::say(&notice);
        }
        News::Characters(codes) => ("printed", readable(&codes).into()),
        News::Reading(Reading::ScreenText(text)) => ("text", text.into()),
        News::Reading(Reading::Bytes(bytes)) => ("bytes", json!(bytes)),
        News::Reading(Reading::Registers(all)) => ("registers", Value::from_iter(all)),
    };
    match (reply.get_mut(key), value) {
        (Some(Value::Array(earlier)), Value::Array(more)) => earlier.extend(more),
        (Some(Value::String(earlier)), Value::String(more)) => *earlier += &more,
        (_, value) => _ = reply.insert(key.into(), value),
    }
}

//! The GDB remote protocol, for one client at a time, on loopback only.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use ayocpc_cpc::{AccessKind, Micros};
use ayocpc_debug::registers::Register;
use ayocpc_debug::{Breakpoint, Goal, Location, Reason, Region, Retreat, Trigger};
use gdbstub::common::Signal;
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError};
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason as StopReason};
use gdbstub::target::ext::base::reverse_exec::{self, ReplayLogPosition};
use gdbstub::target::ext::base::{BaseOps, singlethread};
use gdbstub::target::ext::breakpoints::{self, WatchKind};
use gdbstub::target::{Target, TargetError, TargetResult};

use super::gdb_connection::Connection;
use super::workbench::{Remote, Workbench};
use crate::terminal;

/// GDB's Z80 has thirteen pairs of registers.
const PAIRS: usize = 13;
const POLL: Duration = Duration::from_millis(20);
/// Whoever has connected and not begun a packet by then must not keep the port from GDB.
const GREETING: Duration = Duration::from_secs(1);
const ENDED: &str = "the emulator has ended";

pub(super) fn serve(port: u16, remote: Remote) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot serve GDB on port {port}"))?;
    terminal::say(&format!("waiting for GDB on {}", listener.local_addr()?));
    thread::spawn(move || {
        for stream in listener.incoming().flatten().filter(speaks_gdb) {
            // gdbstub answers for itself, but no packet may cost the next client its server.
            let remote = remote.clone();
            let _ = thread::spawn(move || attend(stream, remote)).join();
        }
    });
    Ok(())
}

/// GDB opens with a packet, perhaps after an acknowledgement. This also turns away a web page's
/// request, whose body could otherwise hold packets.
fn speaks_gdb(stream: &TcpStream) -> bool {
    let mut first = [0];
    stream.set_read_timeout(Some(GREETING)).is_ok()
        && stream.peek(&mut first).is_ok()
        && matches!(first, [b'+' | b'$'])
}

fn attend(stream: TcpStream, remote: Remote) {
    let mut client = Client {
        remote,
        pause: None,
        breakpoints: Vec::new(),
        is_attached: false,
    };
    let connection = Connection::new(stream);
    let ending = GdbStub::new(connection).run_blocking::<Client>(&mut client);
    let (remote, breakpoints, is_attached) =
        (client.remote, client.breakpoints, client.is_attached);
    remote.call(move |bench| {
        breakpoints
            .into_iter()
            .for_each(|(_, number)| _ = bench.remove(number));
        bench.steps.exit_requested |= is_attached && matches!(ending, Ok(DisconnectReason::Kill));
        if is_attached {
            bench.resume(Goal::Breakpoint, Micros::MAX);
        }
    });
}

enum Z80 {}

impl gdbstub::arch::Arch for Z80 {
    type Usize = u16;
    type Registers = Pairs;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        static XML: LazyLock<String> = LazyLock::new(|| {
            let registers = GDB_ORDER.map(|name| {
                let kind = match name {
                    "pc" => "code_ptr",
                    "sp" => "data_ptr",
                    _ => "uint16",
                };
                format!(r#"<reg name="{name}" bitsize="16" type="{kind}"/>"#)
            });
            let feature = format!(
                r#"<feature name="org.gnu.gdb.z80.cpu">{}</feature>"#,
                registers.concat()
            );
            format!(
                r#"<?xml version="1.0"?><target version="1.0"><architecture>z80</architecture>{feature}</target>"#
            )
        });
        Some(&XML)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Pairs([u16; PAIRS]);

impl gdbstub::arch::Registers for Pairs {
    type ProgramCounter = u16;

    fn pc(&self) -> u16 {
        self.0[GDB_ORDER
            .iter()
            .position(|&name| name == "pc")
            .unwrap_or_default()]
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        let bytes = self.0.iter().flat_map(|pair| pair.to_le_bytes());
        bytes.map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let pairs: &[[u8; 2]; PAIRS] = bytes.as_chunks().0.try_into().map_err(|_| ())?;
        self.0 = pairs.map(u16::from_le_bytes);
        Ok(())
    }
}

const GDB_ORDER: [&str; PAIRS] = [
    "af", "bc", "de", "hl", "sp", "pc", "ix", "iy", "af'", "bc'", "de'", "hl'", "ir",
];

fn registers() -> [Register; PAIRS] {
    GDB_ORDER.map(|name| name.parse().expect("a register"))
}

/// Whether there was such a breakpoint to set or clear.
type Obeyed = TargetResult<bool, Client>;

struct Client {
    remote: Remote,
    pause: Option<Receiver<Reason>>,
    breakpoints: Vec<(Trigger, usize)>,
    /// It has asked for something of the machine, so it is more than stray bytes.
    is_attached: bool,
}

impl Client {
    /// The first request pauses the machine.
    fn call<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Workbench) -> T + Send + 'static,
    ) -> Result<T, &'static str> {
        if !std::mem::replace(&mut self.is_attached, true) {
            self.interrupt();
        }
        self.remote.call(job).ok_or(ENDED)
    }

    fn request<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Workbench) -> T + Send + 'static,
    ) -> TargetResult<T, Self> {
        self.call(job).map_err(TargetError::Fatal)
    }

    fn interrupt(&self) {
        self.remote.call(|bench| bench.pause(Reason::Interrupted));
    }

    fn go(&mut self, job: fn(&mut Workbench) -> Receiver<Reason>) -> Result<(), &'static str> {
        self.pause = Some(self.call(job)?);
        Ok(())
    }

    fn add(&mut self, trigger: Trigger) -> Obeyed {
        let breakpoint = Breakpoint::fixed(trigger.clone(), "set by GDB".into());
        let number = self.request(|bench| bench.add(breakpoint))?;
        self.breakpoints.push((trigger, number));
        Ok(true)
    }

    fn remove(&mut self, trigger: &Trigger) -> Obeyed {
        let mut triggers = self.breakpoints.iter().map(|(known, _)| known);
        let Some(index) = triggers.position(|known| known == trigger) else {
            return Ok(false);
        };
        let (_, number) = self.breakpoints.swap_remove(index);
        self.request(move |bench| bench.remove(number))
    }
}

fn watching(address: u16, length: u16, kind: WatchKind) -> Trigger {
    Trigger::Memory {
        region: Region::of(Location::anywhere(address), length),
        reads: kind != WatchKind::Write,
        writes: kind != WatchKind::Read,
    }
}

fn stop_reason(reason: Reason) -> StopReason<u16> {
    match reason {
        Reason::Breakpoint(_, Some(access))
            if matches!(access.kind, AccessKind::Read | AccessKind::Write) =>
        {
            let kind = if access.kind == AccessKind::Read {
                WatchKind::Read
            } else {
                WatchKind::Write
            };
            StopReason::Watch {
                tid: (),
                kind,
                addr: access.address,
            }
        }
        Reason::Breakpoint(..) => StopReason::SwBreak(()),
        Reason::Arrived => StopReason::DoneStep,
        Reason::StartOfHistory => StopReason::ReplayLog {
            tid: None,
            pos: ReplayLogPosition::Begin,
        },
        Reason::Timeout | Reason::Interrupted => StopReason::Signal(Signal::SIGINT),
    }
}

impl BlockingEventLoop for Client {
    type Target = Self;
    type Connection = Connection;
    type StopReason = StopReason<u16>;

    fn wait_for_stop_reason(
        client: &mut Self,
        connection: &mut Connection,
    ) -> Result<Event<StopReason<u16>>, WaitForStopReasonError<&'static str, std::io::Error>> {
        let pause = client
            .pause
            .as_ref()
            .ok_or(WaitForStopReasonError::Target(ENDED))?;
        loop {
            match pause.recv_timeout(POLL) {
                Ok(reason) => return Ok(Event::TargetStopped(stop_reason(reason))),
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Event::TargetStopped(StopReason::Exited(0)));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let failed = WaitForStopReasonError::Connection;
            if connection.peek().map_err(failed)?.is_some() {
                let byte = connection.read().map_err(failed)?;
                return Ok(Event::IncomingData(byte));
            }
        }
    }

    fn on_interrupt(client: &mut Self) -> Result<Option<StopReason<u16>>, &'static str> {
        if client.is_attached {
            client.interrupt();
        }
        Ok(Some(stop_reason(Reason::Interrupted)))
    }
}

impl Target for Client {
    type Arch = Z80;
    type Error = &'static str;

    fn base_ops(&mut self) -> BaseOps<'_, Z80, &'static str> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<breakpoints::BreakpointsOps<'_, Self>> {
        Some(self)
    }
}

impl singlethread::SingleThreadBase for Client {
    fn read_registers(&mut self, pairs: &mut Pairs) -> TargetResult<(), Self> {
        pairs.0 =
            self.request(|bench| registers().map(|pair| pair.get(bench.machine().registers())))?;
        Ok(())
    }

    fn write_registers(&mut self, &Pairs(values): &Pairs) -> TargetResult<(), Self> {
        self.request(move |bench| {
            bench.change(|machine| {
                let pairs = registers().into_iter().zip(values);
                pairs.for_each(|(pair, value)| pair.set(machine.registers_mut(), value));
            });
        })
    }

    fn read_addrs(&mut self, start: u16, data: &mut [u8]) -> TargetResult<usize, Self> {
        let addresses = (start..=u16::MAX).take(data.len());
        let bytes: Vec<u8> =
            self.request(|bench| addresses.map(|a| bench.machine().read(a)).collect())?;
        data[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }

    fn write_addrs(&mut self, start: u16, data: &[u8]) -> TargetResult<(), Self> {
        let bytes = data.to_vec();
        self.request(move |bench| bench.change(|machine| machine.poke_bytes(start, &bytes)))
    }

    fn support_resume(&mut self) -> Option<singlethread::SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl singlethread::SingleThreadResume for Client {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), &'static str> {
        self.go(|bench| bench.resume(Goal::Breakpoint, Micros::MAX))
    }

    fn support_single_step(&mut self) -> Option<singlethread::SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }

    fn support_reverse_step(&mut self) -> Option<reverse_exec::ReverseStepOps<'_, (), Self>> {
        Some(self)
    }

    fn support_reverse_cont(&mut self) -> Option<reverse_exec::ReverseContOps<'_, (), Self>> {
        Some(self)
    }
}

impl singlethread::SingleThreadSingleStep for Client {
    fn step(&mut self, _: Option<Signal>) -> Result<(), &'static str> {
        self.go(|bench| bench.resume(Goal::Steps(1), Micros::MAX))
    }
}

impl reverse_exec::ReverseStep<()> for Client {
    fn reverse_step(&mut self, (): ()) -> Result<(), &'static str> {
        self.go(|bench| bench.go_back(Retreat::Steps(1)))
    }
}

impl reverse_exec::ReverseCont<()> for Client {
    fn reverse_cont(&mut self) -> Result<(), &'static str> {
        self.go(|bench| bench.go_back(Retreat::Breakpoint))
    }
}

impl breakpoints::Breakpoints for Client {
    fn support_sw_breakpoint(&mut self) -> Option<breakpoints::SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<breakpoints::HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl breakpoints::SwBreakpoint for Client {
    fn add_sw_breakpoint(&mut self, address: u16, _: usize) -> Obeyed {
        self.add(Trigger::Execute(vec![Location::anywhere(address)]))
    }

    fn remove_sw_breakpoint(&mut self, address: u16, _: usize) -> Obeyed {
        self.remove(&Trigger::Execute(vec![Location::anywhere(address)]))
    }
}

impl breakpoints::HwWatchpoint for Client {
    fn add_hw_watchpoint(&mut self, at: u16, length: u16, kind: WatchKind) -> Obeyed {
        self.add(watching(at, length, kind))
    }

    fn remove_hw_watchpoint(&mut self, at: u16, length: u16, kind: WatchKind) -> Obeyed {
        self.remove(&watching(at, length, kind))
    }
}

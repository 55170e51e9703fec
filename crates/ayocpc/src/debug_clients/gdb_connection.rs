//! The socket that a GDB client is on.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::TcpStream;

use gdbstub::conn::ConnectionExt;

/// It waits without limit only for a client that has been sent a packet, and so has sent a good one.
pub struct Connection {
    stream: TcpStream,
    is_patient: bool,
    /// How much of a bare `qSupported` the latest bytes are.
    matched: usize,
    /// Bytes to give before any more are read.
    added: VecDeque<u8>,
}

/// The protocol lets a client list no features, and gdbstub does not, so one is put in.
const BARE_QUERY: &[u8] = b"$qSupported#";
const END_WITH_A_FEATURE: &[u8] = b":swbreak+#8b";

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            is_patient: false,
            matched: 0,
            added: VecDeque::new(),
        }
    }

    fn receive(&mut self) -> std::io::Result<u8> {
        let mut byte = [0];
        loop {
            match std::io::Read::read_exact(&mut self.stream, &mut byte) {
                Err(e)
                    if self.is_patient
                        && matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                outcome => return outcome.map(|()| byte[0]),
            }
        }
    }
}

impl gdbstub::conn::Connection for Connection {
    type Error = std::io::Error;

    fn write(&mut self, byte: u8) -> std::io::Result<()> {
        self.is_patient |= byte == b'#';
        std::io::Write::write_all(&mut self.stream, &[byte])
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }

    fn on_session_start(&mut self) -> std::io::Result<()> {
        self.stream.set_nodelay(true)
    }
}

impl ConnectionExt for Connection {
    fn read(&mut self) -> std::io::Result<u8> {
        if let Some(byte) = self.added.pop_front() {
            return Ok(byte);
        }
        let byte = self.receive()?;
        self.matched = match BARE_QUERY.get(self.matched) {
            Some(&wanted) if wanted == byte => self.matched + 1,
            _ => (byte == BARE_QUERY[0]).into(),
        };
        if self.matched < BARE_QUERY.len() {
            return Ok(byte);
        }
        let _checksum = [self.receive()?, self.receive()?];
        self.added.extend(&END_WITH_A_FEATURE[1..]);
        Ok(END_WITH_A_FEATURE[0])
    }

    /// At the end of the stream it gives a byte all the same, for `read` to fail on.
    fn peek(&mut self) -> std::io::Result<Option<u8>> {
        let mut byte = [0];
        self.stream.set_nonblocking(true)?;
        let outcome = TcpStream::peek(&self.stream, &mut byte);
        self.stream.set_nonblocking(false)?;
        match outcome {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            outcome => outcome.map(|_| Some(byte[0])),
        }
    }
}

//! `--gdb`, with a client of our own on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{RUN_COUNTER, with_counter};

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start() -> Self {
        let folder = with_counter();
        let mut command = folder.command(&[&RUN_COUNTER[..], &["--gdb", "0"]].concat());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.trim().rsplit(' ').next().unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { child, address }
    }

    fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream.set_nodelay(true).unwrap();
        Client(BufReader::new(stream))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Client(BufReader<TcpStream>);

impl Client {
    fn send(&mut self, packet: &str) {
        let checksum = packet.bytes().fold(0u8, u8::wrapping_add);
        self.0
            .get_mut()
            .write_all(format!("+${packet}#{checksum:02x}").as_bytes())
            .unwrap();
    }

    fn reply(&mut self) -> String {
        let mut packed = Vec::new();
        self.0.skip_until(b'$').unwrap();
        self.0.read_until(b'#', &mut packed).unwrap();
        self.0.read_exact(&mut [0; 2]).unwrap();
        let (mut reply, mut bytes) = (String::new(), packed[..packed.len() - 1].iter());
        while let Some(&byte) = bytes.next() {
            match byte {
                b'*' => {
                    reply +=
                        &reply[reply.len() - 1..].repeat(usize::from(bytes.next().unwrap() - 29))
                }
                _ => reply.push(byte.into()),
            }
        }
        reply
    }

    fn ask(&mut self, packet: &str) -> String {
        self.send(packet);
        self.reply()
    }

    /// HL and PC, low byte first.
    fn place(&mut self) -> (String, String) {
        let registers = self.ask("g");
        (registers[12..16].into(), registers[20..24].into())
    }
}

#[test]
fn a_client_breaks_steps_watches_and_runs_backwards() {
    let mut server = Server::start();
    let mut gdb = server.connect();
    assert!(gdb.ask("qSupported:swbreak+").contains("ReverseStep+"));
    assert_eq!(gdb.ask("m6000,3"), "210000");
    assert_eq!(gdb.ask("Z0,600c,1"), "OK");
    for _ in 0..3 {
        assert!(gdb.ask("c").contains("swbreak"));
    }
    assert_eq!(gdb.place(), ("0200".into(), "0c60".into()));
    gdb.ask("s");
    assert_eq!(gdb.place(), ("0300".into(), "0d60".into()));
    gdb.ask("bs");
    gdb.ask("bc");
    assert_eq!(gdb.place(), ("0100".into(), "0c60".into()));
    assert_eq!(
        [
            gdb.ask("z0,600c,1"),
            gdb.ask("Z2,6014,1"),
            gdb.ask("M6013,1:aa")
        ],
        ["OK"; 3]
    );
    assert!(gdb.ask("c").contains("watch:6014"));
    assert_eq!(gdb.ask("m6013,2"), "aa02");
    gdb.ask("z2,6014,1");
    gdb.send("c");
    gdb.0.get_mut().write_all(&[3]).unwrap();
    assert!(gdb.reply().contains("02"));
    gdb.send("k");
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn stray_bytes_do_no_harm() {
    let server = Server::start();
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..20_000).map(|_| random.u8(..)).collect();
    let strays: [&[u8]; 6] = [
        b"GET / HTTP/1.1\r\n\r\n$k#6b",
        &noise,
        b"$",
        b"$zz#00",
        &[b'$'; 9000],
        b"+\x03\x03",
    ];
    for stray in strays {
        let _ = server.connect().0.get_mut().write_all(stray);
    }
    let _silent = server.connect();
    let mut gdb = server.connect();
    assert_eq!(gdb.ask("m6000,3"), "210000");
    assert_eq!(gdb.ask("mffff,10").len(), 2);
}

#[test]
fn a_client_may_list_no_features_and_ask_what_the_target_is() {
    let server = Server::start();
    let mut gdb = server.connect();
    assert!(gdb.ask("qSupported").contains("qXfer:features:read+"));
    let description = gdb.ask("qXfer:features:read:target.xml:0,fff");
    assert!(description.contains("<architecture>z80</architecture>"));
    assert_eq!(description.matches("<reg ").count() * 4, gdb.ask("g").len());
}

use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpListener;

use ayocpc_tests::{Folder, Ran, amstrad_roms_folder};

fn without_roms(folder: &Folder, arguments: &[&str]) -> Ran {
    let mut command = folder.command(arguments);
    Ran::of(
        command
            .env_remove("AYOCPC_ROMS")
            .env("NO_PROXY", "127.0.0.1"),
        "",
    )
}

fn rom(name: &str) -> Vec<u8> {
    std::fs::read(amstrad_roms_folder().join(name)).unwrap()
}

/// Answers each request with what `body` gives for its path; returns its URL.
fn serve(body: fn(&str) -> Option<Vec<u8>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) =
                body(request[0].split(' ').nth(1).unwrap()).map_or((404, vec![]), |b| (200, b));
            let head = format!(
                "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                body.len()
            );
            let _ = stream.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    url
}

#[test]
fn with_no_roms_the_program_says_how_to_get_them() {
    let (folder, commands) = (
        Folder::default(),
        ["ayocpc roms fetch", "ayocpc roms import"],
    );
    without_roms(&folder, &["--headless", "--firmware", "amstrad"]).expect(2, &commands);
    without_roms(&folder, &["roms", "list"])
        .expect(0, &commands)
        .expect(0, &["6128 runs with built-in"]);
    folder.write("other.rom", [0; 0x4000]);
    without_roms(&folder, &["roms", "import", "other.rom"]).expect(2, &["other.rom: none"]);
    without_roms(&folder, &["roms", "import", "gone"]).expect(2, &["gone: "]);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn roms_are_imported_under_any_name_split_joined_or_zipped() {
    let folder = Folder::default();
    folder.write("deep/er/a", &rom("cpc464.rom")[..0x4000]);
    folder.write(
        "deep/b.txt",
        [&[0; 128], &rom("cpc464.rom")[0x4000..]].concat(),
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("../x", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(&[rom("amsdos.rom"), rom("cpc6128.rom")].concat())
        .unwrap();
    folder.write("set.zip", zip.finish().unwrap().into_inner());
    without_roms(&folder, &["roms", "import", "deep", "set.zip"]).expect(0, &[]);
    let listed = [
        "464  runs with Amstrad's",
        "664  runs with built-in",
        "6128 runs with Amstrad's",
        "os464.rom",
    ];
    without_roms(&folder, &["roms", "list"]).expect(0, &listed);
    without_roms(
        &folder,
        &["--headless", "--no-autorun", "--until", "Amstrad 128K"],
    )
    .expect(0, &[]);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn fetching_checks_hashes_and_falls_back_on_the_second_place() {
    let server = serve(|path| match path.rsplit('/').next()? {
        "cpc664.rom" => Some(vec![0; 0x8000]),
        "os664.rom" => Some(rom("cpc664.rom")[..0x4000].to_vec()),
        "basic664.rom" => Some(rom("cpc664.rom")[0x4000..].to_vec()),
        name => path
            .contains("/f56fa5e4db1489eb7ba032675bfd9ed2d3e0df88/rom/")
            .then(|| rom(name)),
    });
    let folder = Folder::default();
    without_roms(&folder, &["roms", "fetch", "--from", &server]).expect(0, &["copyright Amstrad"]);
    let listed = without_roms(&folder, &["roms", "list"]);
    assert!(!listed.stdout.contains("not found"));
    listed.expect(0, &["6128 Plus runs with Amstrad's system cartridge"]);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn the_roms_of_a_6128_serve_a_plus_until_there_is_a_system_cartridge() {
    let folder = Folder::default();
    folder.write("old.rom", [rom("cpc6128.rom"), rom("amsdos.rom")].concat());
    folder.write("any name", rom("system.cpr"));
    for (file, firmware) in [("old.rom", "ROMs"), ("any name", "system cartridge")] {
        without_roms(&folder, &["roms", "import", file]).expect(0, &[]);
        let arguments = "bench --model 6128plus --firmware amstrad --seconds 0.1";
        let ran = without_roms(&folder, &Vec::from_iter(arguments.split(' ')));
        ran.expect(0, &[&format!("Amstrad's {firmware}")]);
    }
}

#[test]
fn a_bad_download_stores_nothing() {
    let bodies: [(fn(&str) -> _, _); 3] = [
        (|_| None, "404"),
        (
            |path| path.ends_with("cpc464.rom").then(|| vec![1; 0x8000]),
            "cpc464.rom: the hash is wrong",
        ),
        (|_| Some(vec![1; 1 << 20]), "limit"),
    ];
    for (body, cause) in bodies {
        let folder = Folder::default();
        without_roms(&folder, &["roms", "fetch", "--from", &serve(body)])
            .expect(2, &["os464.rom", cause]);
        assert!(!folder.path("data").exists());
    }
}

#[test]
fn the_proxy_for_the_scheme_comes_first_and_one_that_fails_is_named() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = proxy.local_addr().unwrap();
    let (sender, greetings) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for mut stream in proxy.incoming().flatten() {
            let mut first = [0];
            let _ = stream
                .read_exact(&mut first)
                .map(|()| sender.send(first[0]));
        }
    });
    let (folder, server) = (Folder::default(), serve(|_| None));
    for (https, greeting) in [(format!("http://{address}"), b'C'), (String::new(), 5)] {
        let mut command = folder.command(&["roms", "fetch", "--from", &server]);
        for name in ["no_proxy", "http_proxy", "https_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.env("ALL_PROXY", format!("socks5://{address}"));
        Ran::of(command.env("HTTPS_PROXY", https), "")
            .expect(2, &[&format!("through the proxy {address}")]);
        let seen = Vec::from_iter(greetings.try_iter());
        assert!(
            !seen.is_empty() && seen.iter().all(|&first| first == greeting),
            "{seen:?}"
        );
    }
}

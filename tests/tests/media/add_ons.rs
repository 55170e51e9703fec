//! The add-ons, as programs find them.

use crate::scratch::Scratch;

fn run(listing: &str, arguments: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.bas", listing);
    scratch.run(&[&["a.bas"], arguments].concat()).succeeded();
    scratch
}

#[test]
fn each_of_the_64_banks_of_4_mb_is_its_own_and_a_snapshot_keeps_them() {
    let listing = "10 MEMORY &3FFF:FOR pass=0 TO 1:FOR b=0 TO 63
20 OUT &7FFF-256*(b\\8),&C4+8*(b AND 7)
30 IF pass=0 THEN POKE &4000,b+1 ELSE n=n-(PEEK(&4000)=b+1)
40 NEXT:NEXT:PRINT n;\"banks\"";
    let steps = [
        "--ram",
        "4160",
        "--until",
        "64 banks",
        "--snapshot",
        "a.sna",
    ];
    let peek = [
        "a.sna",
        "--type",
        "PRINT PEEK(&4000)*2\\n",
        "--until",
        " 128",
    ];
    run(listing, &steps).run(&peek).succeeded();
    run(listing, &["--ram", "576", "--until", " 8 banks"]);
}

#[test]
fn the_mouse_gives_a_pulse_for_each_step() {
    // With interrupts off, it counts 40 readings of the joystick's line into x and y.
    let listing = r#"10 MEMORY &3FFF:FOR a=0 TO 50:READ b$:POKE &4000+a,VAL("&"+b$):NEXT
20 DATA F3,01,0E,F4,ED,49,01,C0,F6,ED,49,ED,71,01,92,F7,ED,49,21,00,41,1E,28
30 DATA 01,49,F6,ED,49,06,F4,ED,78,77,23,01,40,F6,ED,49,1D,20,ED,01,82,F7,ED,49,FB,C9,00,00
40 PRINT "Go":WHILE JOY(0)=0:WEND:CALL &4000:FOR a=&4100 TO &4127:j=NOT PEEK(a)
50 x=x+SGN(j AND 8)-SGN(j AND 4):y=y+SGN(j AND 2)-SGN(j AND 1):NEXT:PRINT "At";x;y"#;
    // The firmware's own scan takes the first step, and so ends the wait.
    let steps = [
        "--until",
        "Go",
        "--mouse",
        "x=21, y=-8",
        "--until",
        "At 20 -7",
    ];
    run(listing, &[&["--add-on", "amx-mouse"], &steps[..]].concat());
}

#[test]
fn the_digiblaster_plays_what_the_printer_port_is_given() {
    // A square wave whose halves last 4 * 122 + 12 = 500 microseconds.
    let listing = r#"10 MEMORY &3FFF:FOR a=0 TO 12:READ b$:POKE &4000+a,VAL("&"+b$):NEXT:PRINT "Go":CALL &4000
20 DATA F3,06,EF,ED,79,EE,FF,06,7A,10,FE,18,F4"#;
    let steps = ["--until", "Go", "--wait", "0.2", "--expect-tone", "hz=1000"];
    run(
        listing,
        &[&["--add-on", "digiblaster"], &steps[..]].concat(),
    );
}

#[test]
fn the_playcity_sounds_at_the_pitch_of_its_clock_and_a_state_keeps_it() {
    let listing = r#"10 FOR i=1 TO 3:READ r,v:OUT &F984,r:OUT &F884,v:NEXT:DATA 0,125,7,62,8,15
20 PRINT "First":CALL &BB18:OUT &F880,&7F:OUT &F880,1:PRINT "Second""#;
    let first = [
        "--add-on",
        "playcity",
        "--until",
        "First",
        "--expect-tone",
        "hz=1000",
    ];
    let scratch = run(
        listing,
        &[&first[..], &["--save-state", "a.state"]].concat(),
    );
    let second = [
        "a.state",
        "--type",
        "x",
        "--until",
        "Second",
        "--expect-tone",
        "hz=500",
    ];
    scratch.run(&second).succeeded();
}

#[test]
fn a_state_of_version_1_keeps_its_add_ons_and_its_cells() {
    let scratch = Scratch::new();
    scratch.write(
        "a.state",
        include_bytes!("../../data/states/version-1/add-ons.state"),
    );
    let steps = [
        "--expect-tone",
        "hz=1000",
        "--mouse",
        "x=0",
        "--type",
        "x",
        "--until",
        "done 42",
    ];
    scratch
        .run(&[&["a.state"], &steps[..]].concat())
        .succeeded();
}

#[test]
fn the_inverter_turns_the_tape_s_line_over_in_a_case_too() {
    let scratch = run("10 PRINT \"Line\";INP(&F500)\\128", &["--until", "Line 0"]);
    let case = "media = 'a.bas'\nadd-ons = ['tape-inverter']\nsteps = [{ until = 'Line 1' }]";
    scratch.write("a.toml", case);
    scratch.tool("test a.toml").succeeded();
}

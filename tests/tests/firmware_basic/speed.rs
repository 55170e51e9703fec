//! Emulated speed, which paces games written in BASIC.

use ayocpc_cpc::Micros;
use ayocpc_tests::{Firmware, Model};

use crate::terminal::Terminal;

const TOLERANCE: f64 = 0.15;

/// A kind of work, the milliseconds that it takes under Amstrad's ROMs on a 6128, and its program.
const WORKLOADS: [(&str, Micros, &[&str]); 5] = [
    (
        "loops",
        1850,
        &[
            "10 dim a%(9):for i=1 to 500:next:for i%=1 to 500:next i%",
            "20 while n%<100:n%=n%+1:a%(n% mod 10)=n% and 7:gosub 40:wend:end",
            "40 if n%>50 and a%(1)=3 then m=m+1 else on n% mod 2 goto 50",
            "50 return",
        ],
    ),
    (
        "maths",
        5880,
        &[
            "10 def fnf(x)=x*x-2*x:for i=1 to 25",
            "20 a=sin(i)*cos(i)+sqr(i)/log(i+1)-atn(i)+exp(i/9)",
            "30 for j=1 to 5:b=fnf(a)/3+int(rnd*10)-round(a,2):c%=i*j\\3:next j,i",
        ],
    ),
    (
        "strings",
        2569,
        &[
            "10 dim w$(20):for i=1 to 100:a$=str$(i*1.5)+\" apples\"+chr$(64+i mod 26)",
            "20 w$(i mod 20)=upper$(mid$(a$,2,6))+right$(a$,3)+hex$(i)",
            "30 if a$>w$(3) then n=n+val(a$)+instr(a$,\"pp\")+len(a$)+asc(a$)",
            "40 next",
        ],
    ),
    (
        "text",
        4982,
        &[
            "10 cls:for i=1 to 30:print i,i/7;\"and text\":next",
            "20 for i=1 to 20:locate i,i:pen i mod 3+1:print using\"###.## &\";i/3;\"ab\":next",
        ],
    ),
    (
        "graphics",
        4073,
        &[
            "10 for i=0 to 399 step 16:move 0,i:draw 639,399-i,i mod 3+1:next",
            "20 for i=1 to 200:plot i*3,i*2:t=test(i,i):next",
            "30 clg:move 100,100:drawr 90,0,1:drawr 0,70:drawr -90,-70:mover 60,10:fill 2",
        ],
    ),
];

fn milliseconds(firmware: Firmware, model: Model, program: &[&str]) -> f64 {
    let mut terminal = Terminal::new(model, firmware);
    terminal.enter_all(program);
    terminal.time("run") as f64 / 1000.0
}

fn assert_paced(firmware: Firmware, model: Model, tolerance: f64) {
    let ratios = WORKLOADS.map(|(name, expected, program)| {
        let ratio = milliseconds(firmware, model, program) / expected as f64;
        println!("{model} {firmware:?} {name}: {ratio:.2}");
        ratio
    });
    assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < tolerance));
}

#[test]
fn each_kind_of_work_takes_about_as_long_as_under_amstrads_roms() {
    assert_paced(Firmware::Builtin, Model::Cpc6128, TOLERANCE);
    assert_paced(Firmware::Builtin, Model::Cpc464, TOLERANCE);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn the_reference_times_are_amstrads() {
    assert_paced(Firmware::Amstrad, Model::Cpc6128, 0.01);
}

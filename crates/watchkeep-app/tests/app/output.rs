//! Files are written whatever becomes of the output, and through whatever the path leads to.

use std::fs;

use crate::support::Folder;

#[test]
fn a_closed_pipe_loses_no_save_or_recording() {
    let folder = Folder::with(&[]);
    let run = "run crows --ticks 2000 --every 1";
    assert_eq!(folder.run(&format!("{run} --save whole.wksave --record whole.wkrec")).code, 0);
    for json in ["", "--json"] {
        let mut command =
            folder.command(&format!("{run} {json} --save cut.wksave --record cut.wkrec"));
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command.stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
        for ending in ["wksave", "wkrec"] {
            let [cut, whole] =
                ["cut", "whole"].map(|name| folder.0.path().join(format!("{name}.{ending}")));
            assert_eq!(fs::read(&cut).unwrap(), fs::read(whole).unwrap());
            fs::remove_file(cut).unwrap();
        }
    }
}

#[cfg(unix)]
#[test]
fn a_named_pipe_or_standard_output_is_written_through() {
    use std::os::unix::fs::FileTypeExt;
    let (folder, generate) =
        (Folder::with(&[("log", "before\n")]), "generate --size 11x11 --difficulty easy");
    let (pipe, log) = (folder.0.path().join("pipe"), folder.0.path().join("log"));
    let level = folder.run(generate).stdout;

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read_to_string(pipe).unwrap()
    });
    assert_eq!(folder.run(&format!("{generate} -o pipe")).code, 0);
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), level);

    let appending = fs::File::options().append(true).open(&log).unwrap();
    let output =
        folder.command(&format!("{generate} -o /dev/fd/1")).stdout(appending).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(fs::read_to_string(log).unwrap(), format!("before\n{level}"));
}

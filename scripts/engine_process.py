"""For the measuring scripts: the program, and a process that speaks its UCI-style protocol."""

import subprocess
from pathlib import Path

PROGRAM = str(Path(__file__).resolve().parents[1] / "build" / "crownhead")


def output_of(command: list[str], text: str = "") -> list[str]:
    """The lines that `command` prints when it reads `text`."""
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.splitlines()


def peak_megabytes(pid: int) -> float:
    """On Linux. What wait() reports would count this script's memory, from before the exec."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


class EngineProcess:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, commands: str, answer: str) -> list[str]:
        """Sends `commands`, and returns the lines up to the one that starts with `answer`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(answer):
                return lines
        raise SystemExit(f"the engine ended without {answer!r}")

    def close(self) -> None:
        self.process.communicate("quit\n")

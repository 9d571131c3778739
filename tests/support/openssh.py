"""A real OpenSSH server on loopback, which reads nobody's keys or settings but its own."""

import os
import pwd
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.terminal import PATIENCE, Terminal

SSHD = shutil.which("sshd", path=f"/usr/sbin:{os.environ.get('PATH', '')}")

# It accepts every variable, so that an invitation has to hold against the laxest server.
_SERVER = """\
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/authorized_keys"
SetEnv "HOME={folder}"
AcceptEnv *
PidFile none
StrictModes no
PermitUserRC no
PrintMotd no
PrintLastLog no
AuthenticationMethods publickey
Subsystem sftp internal-sftp
"""
_CLIENT = """\
Host table
HostName 127.0.0.1
Port {port}
User {user}
HostKeyAlias table
UserKnownHostsFile "{folder}/known_hosts"
GlobalKnownHostsFile /dev/null
IdentitiesOnly yes
IdentityAgent none
BatchMode yes
KexAlgorithms curve25519-sha256
"""


def what_is_missing():
    if not (SSHD and shutil.which("ssh")):
        return "OpenSSH's server and client are not installed (Debian: openssh-server)"
    if (
        os.geteuid() == 0
        and Path("/etc/debian_version").exists()
        and not Path("/run/sshd").is_dir()
    ):
        return "sshd will not start as root without the folder /run/sshd"
    if not _may_hand_over_terminals():
        return "sshd cannot open a terminal here unless its user is in the group tty"
    return None


def _may_hand_over_terminals():
    """sshd gives each to the group tty. Most systems already have, but some containers do not."""
    ends = os.openpty()
    try:
        shutil.chown(os.ttyname(ends[1]), group="tty")
    except PermissionError:
        return False
    finally:
        for end in ends:
            os.close(end)
    return True


def make_key(path, kind="ed25519"):
    """The public half's file."""
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-C", "ana", "-f", path], check=True)
    return path.with_suffix(".pub")


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.keys = {who: make_key(folder / who) for who in ("gm", "player")}

    def authorize(self, *lines):
        (self.folder / "authorized_keys").write_text("".join(lines), "utf-8")

    def command(self, who, *arguments, program="ssh"):
        return [program, "-F", self.folder / "client", "-i", self.folder / who, *arguments]

    def connect(self, who, *remote, options=()):
        return Terminal(self.command(who, "-t", *options, "table", *remote))

    def call(self, who, *arguments, program="ssh"):
        """With no terminal."""
        command = self.command(who, *arguments, program=program)
        return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)


@contextmanager
def serving(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    blanks = {"folder": folder, "port": port, "user": pwd.getpwuid(os.getuid()).pw_name}
    (folder / "server").write_text(_SERVER.format(**blanks))
    (folder / "client").write_text(_CLIENT.format(**blanks))
    (folder / "known_hosts").write_text(f"table {make_key(folder / 'host').read_text()}")
    command = [SSHD, "-D", "-e", "-f", folder / "server"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as sshd:
        try:
            said = []
            while "listening" not in (line := sshd.stderr.readline()):
                assert line, f"sshd did not start: {said}"
                said.append(line)
            yield Server(folder)
        finally:
            sshd.terminate()

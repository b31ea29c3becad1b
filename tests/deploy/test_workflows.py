import subprocess

from tests.deploy.chart import ROOT


def test_the_workflows_pass_actionlint(actionlint):
    files = sorted(ROOT.glob(".github/workflows/*.yaml"))
    done = subprocess.run([actionlint, *files], capture_output=True, text=True)
    assert files and done.returncode == 0, done.stdout + done.stderr

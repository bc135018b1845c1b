"""Runs a command on Linux, which then refuses to make its memory executable, as a hardened service's does."""

import ctypes
import os
import sys

PR_SET_MDWE = 65
PR_MDWE_REFUSE_EXEC_GAIN = 1

if ctypes.CDLL(None).prctl(PR_SET_MDWE, PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0) != 0:
    print("Linux can refuse only from 6.3 on, so this runs as usual", file=sys.stderr)
os.execv(sys.argv[1], sys.argv[1:])

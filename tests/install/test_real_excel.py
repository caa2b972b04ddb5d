"""Run with `pytest -m excel`, after `endcycle install`."""

import pytest

from endcycle.install import excel_checks


@pytest.mark.excel
def test_the_doctor_finds_no_fault_in_real_excel():
    findings = list(excel_checks.checks())
    assert findings, "Excel was not found"
    assert [str(finding) for finding in findings if not finding.ok] == []

import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# What no set-up can install: other people's data files, a download, and a library without a wheel for Python 3.14.
EXCUSES = ("reference data is not beside", "Could not download", "could not import 'opentimelineio'")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GDCLIPS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Every skip is printed with its reason, and in CI any other than those is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") and not any(excuse in str(report.longrepr) for excuse in EXCUSES):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Chromium, or with GDCLIPS_TEST_FIREFOX the Firefox at that path."""
    if firefox := os.environ.get("GDCLIPS_TEST_FIREFOX"):
        settings = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox, firefox_user_prefs=settings)
        return
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH; `make test` installs it where there is apt-get")
    offline = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    # The microphone plays this file, which a test may write before it starts to record.
    spoken = tmp_path_factory.getbasetemp() / "microphone.wav"
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*offline, *fake, f"--use-file-for-fake-audio-capture={spoken}%noloop"]
        )

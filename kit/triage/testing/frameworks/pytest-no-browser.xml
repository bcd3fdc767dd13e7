<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="8" failures="0" skipped="0" tests="8" time="1.659" timestamp="2026-12-25T17:49:26.551709">
<testcase classname="tests.test_shop" name="test_opens" file="tests/test_shop.py" line="4" time="0.557"><error message="failed on setup with &quot;selenium.common.exceptions.SessionNotCreatedException: Message: session not created&#10;from unknown error: no chrome binary at /opt/none/chrome&#10;Stacktrace:&quot;">&gt;       d = webdriver.Chrome(service=Service(os.environ.get("DR", "/usr/bin/chromedriver")), options=options)
tests/conftest.py:12:
/usr/lib/python3/dist-packages/selenium/webdriver/chrome/webdriver.py:80: in __init__
/usr/lib/python3/dist-packages/selenium/webdriver/chromium/webdriver.py:104: in __init__
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:286: in __init__
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:378: in start_session
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:440: in execute
&gt;       raise exception_class(message, screen, stacktrace)
E       selenium.common.exceptions.SessionNotCreatedException: Message: session not created
E       from unknown error: no chrome binary at /opt/none/chrome
E       Stacktrace:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/errorhandler.py:245: SessionNotCreatedException</error></testcase></testsuite></testsuites>

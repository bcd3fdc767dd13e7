<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="7" skipped="0" tests="8" time="15.991" timestamp="2026-12-25T17:47:00.181341">
<testcase classname="tests.test_shop" name="test_opens" file="tests/test_shop.py" line="4" time="3.855" />
<testcase classname="tests.test_shop" name="test_missing_button" file="tests/test_shop.py" line="7" time="0.834"><failure message="selenium.common.exceptions.NoSuchElementException: Message: no such element: Unable to locate element: {&quot;method&quot;:&quot;css selector&quot;,&quot;selector&quot;:&quot;[id=&quot;gone&quot;]&quot;}&#10;  (Session info: chrome=156.0.8078.159)&#10;Stacktrace:">&gt;       driver.find_element(By.ID, "gone").click()
tests/test_shop.py:9:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:831: in find_element
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:440: in execute
&gt;       raise exception_class(message, screen, stacktrace)
E       selenium.common.exceptions.NoSuchElementException: Message: no such element: Unable to locate element: {"method":"css selector","selector":"[id="gone"]"}
E         (Session info: chrome=156.0.8078.159)
E       Stacktrace:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/errorhandler.py:245: NoSuchElementException</failure></testcase>
<testcase classname="tests.test_shop" name="test_wrong_total" file="tests/test_shop.py" line="10" time="1.018"><failure message="AssertionError: assert 'Total: 5' == 'Total: 6'&#10;  - Total: 6&#10;  ?        ^&#10;  + Total: 5&#10;  ?        ^">&gt;       assert driver.find_element(By.ID, "total").text == "Total: 6"
E       AssertionError: assert 'Total: 5' == 'Total: 6'
E         - Total: 6
E         ?        ^
E         + Total: 5
E         ?        ^
tests/test_shop.py:12: AssertionError</failure></testcase>
<testcase classname="tests.test_shop" name="test_error_on_the_page" file="tests/test_shop.py" line="13" time="0.773"><failure message="AssertionError: assert 'connect ECON...27.0.0.1:5432' == 'fine'&#10;  - fine&#10;  + connect ECONNREFUSED 127.0.0.1:5432">&gt;       assert driver.find_element(By.ID, "error").text == "fine"
E       AssertionError: assert 'connect ECON...27.0.0.1:5432' == 'fine'
E         - fine
E         + connect ECONNREFUSED 127.0.0.1:5432
tests/test_shop.py:15: AssertionError</failure></testcase>
<testcase classname="tests.test_shop" name="test_covered_button" file="tests/test_shop.py" line="16" time="2.409"><failure message="selenium.common.exceptions.ElementClickInterceptedException: Message: element click intercepted: Element &lt;button id=&quot;pay&quot;&gt;...&lt;/button&gt; is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&quot;veil&quot; style=&quot;position:absolute;inset:0;background:#0003&quot;&gt;&lt;/div&gt;&#10;  (Session info: chrome=156.0.8078.159)&#10;Stacktrace:">&gt;       driver.find_element(By.ID, "pay").click()
tests/test_shop.py:18:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webelement.py:94: in click
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webelement.py:404: in _execute
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:440: in execute
&gt;       raise exception_class(message, screen, stacktrace)
E       selenium.common.exceptions.ElementClickInterceptedException: Message: element click intercepted: Element &lt;button id="pay"&gt;...&lt;/button&gt; is not clickable at point (27, 161). Other element would receive the click: &lt;div id="veil" style="position:absolute;inset:0;background:#0003"&gt;&lt;/div&gt;
E         (Session info: chrome=156.0.8078.159)
E       Stacktrace:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/errorhandler.py:245: ElementClickInterceptedException</failure></testcase>
<testcase classname="tests.test_shop" name="test_hidden_button" file="tests/test_shop.py" line="19" time="1.098"><failure message="selenium.common.exceptions.ElementNotInteractableException: Message: element not interactable&#10;  (Session info: chrome=156.0.8078.159)&#10;Stacktrace:">&gt;       driver.find_element(By.ID, "hidden").click()
tests/test_shop.py:21:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webelement.py:94: in click
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webelement.py:404: in _execute
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:440: in execute
&gt;       raise exception_class(message, screen, stacktrace)
E       selenium.common.exceptions.ElementNotInteractableException: Message: element not interactable
E         (Session info: chrome=156.0.8078.159)
E       Stacktrace:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/errorhandler.py:245: ElementNotInteractableException</failure></testcase>
<testcase classname="tests.test_shop" name="test_endless_wait" file="tests/test_shop.py" line="22" time="1.127"><failure message="selenium.common.exceptions.TimeoutException: Message:">&gt;       WebDriverWait(driver, 0.3).until(lambda d: d.title == "Paid")
tests/test_shop.py:24:
&gt;       raise TimeoutException(message, screen, stacktrace)
E       selenium.common.exceptions.TimeoutException: Message:
/usr/lib/python3/dist-packages/selenium/webdriver/support/wait.py:95: TimeoutException</failure></testcase>
<testcase classname="tests.test_shop" name="test_app_crashes" file="tests/test_shop.py" line="25" time="2.790"><failure message="selenium.common.exceptions.WebDriverException: Message: unknown error: net::ERR_CONNECTION_REFUSED&#10;  (Session info: chrome=156.0.8078.159)&#10;Stacktrace:">&gt;       driver.get(os.environ["BASE_URL"] + "/crash")
tests/test_shop.py:27:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:449: in get
/usr/lib/python3/dist-packages/selenium/webdriver/remote/webdriver.py:440: in execute
&gt;       raise exception_class(message, screen, stacktrace)
E       selenium.common.exceptions.WebDriverException: Message: unknown error: net::ERR_CONNECTION_REFUSED
E         (Session info: chrome=156.0.8078.159)
E       Stacktrace:
/usr/lib/python3/dist-packages/selenium/webdriver/remote/errorhandler.py:245: WebDriverException</failure></testcase></testsuite></testsuites>

<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="shop" time="19.006767" disabled="0" errors="0" tests="9" failures="8" skipped="0">
		<testcase name="opens" time="1.337065" classname="test"/>
		<testcase name="missing button" time="0.934400" classname="test" failure="no such element: Unable to locate element: {&amp;quot;method&amp;quot;:&amp;quot;css selector&amp;quot;,&amp;quot;selector&amp;quot;:&amp;quot;*[id=&amp;quot;gone&amp;quot;]&amp;quot;}  (Session info: chrome=156.0.8078.159)">
			<failure type="testCodeFailure" message="no such element: Unable to locate element: {&amp;quot;method&amp;quot;:&amp;quot;css selector&amp;quot;,&amp;quot;selector&amp;quot;:&amp;quot;*[id=&amp;quot;gone&amp;quot;]&amp;quot;}  (Session info: chrome=156.0.8078.159)">
[Error [ERR_TEST_FAILURE]: no such element: Unable to locate element: {"method":"css selector","selector":"*[id="gone"]"}
  (Session info: chrome=156.0.8078.159)] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error [NoSuchElementError]: no such element: Unable to locate element: {"method":"css selector","selector":"*[id="gone"]"}
    (Session info: chrome=156.0.8078.159)
      at Object.throwDecodedError (/shop/node_modules/selenium-webdriver/lib/error.js:523:15)
      at parseHttpResponse (/shop/node_modules/selenium-webdriver/lib/http.js:527:13)
    remoteStacktrace: '#0 0x5628e1b1931e &lt;unknown>\n'
  }
}
			</failure>
		</testcase>
		<testcase name="missing in wait" time="1.347574" classname="test" failure="Waiting for element to be located By(css selector, *[id=&amp;quot;gone&amp;quot;])Wait timed out after 643ms">
			<failure type="testCodeFailure" message="Waiting for element to be located By(css selector, *[id=&amp;quot;gone&amp;quot;])Wait timed out after 643ms">
[Error [ERR_TEST_FAILURE]: Waiting for element to be located By(css selector, *[id="gone"])
Wait timed out after 643ms] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error [TimeoutError]: Waiting for element to be located By(css selector, *[id="gone"])
  Wait timed out after 643ms
      at /shop/node_modules/selenium-webdriver/lib/webdriver.js:929:22
      at process.processTicksAndRejections (node:internal/process/task_queues:95:5) {
    remoteStacktrace: ''
  }
}
			</failure>
		</testcase>
		<testcase name="wrong total" time="1.114601" classname="test" failure="Expected values to be strictly equal:+ actual - expected+ 'Total: 5'- 'Total: 6'          ^">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:+ actual - expected+ 'Total: 5'- 'Total: 6'          ^">
[Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:
+ actual - expected

+ 'Total: 5'
- 'Total: 6'
          ^] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  + actual - expected

  + 'Total: 5'
  - 'Total: 6'
            ^
      at TestContext.&lt;anonymous> (/shop/test/shop.test.js:21:12)
      at process.processTicksAndRejections (node:internal/process/task_queues:95:5)
      at async Test.run (node:internal/test_runner/test:797:9)
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 'Total: 5',
    expected: 'Total: 6',
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="error on the page" time="0.654535" classname="test" failure="connect ECONNREFUSED 127.0.0.1:5432">
			<failure type="testCodeFailure" message="connect ECONNREFUSED 127.0.0.1:5432">
[Error [ERR_TEST_FAILURE]: connect ECONNREFUSED 127.0.0.1:5432] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: connect ECONNREFUSED 127.0.0.1:5432
      at TestContext.&lt;anonymous> (/shop/test/shop.test.js:24:12)
      at process.processTicksAndRejections (node:internal/process/task_queues:95:5)
      at async Test.run (node:internal/test_runner/test:797:9)
    generatedMessage: false,
    code: 'ERR_ASSERTION',
    actual: undefined,
    expected: undefined,
    operator: 'fail'
  }
}
			</failure>
		</testcase>
		<testcase name="covered button" time="2.642893" classname="test" failure="element click intercepted: Element &lt;button id=&amp;quot;pay&amp;quot;>...&lt;/button> is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&amp;quot;veil&amp;quot; style=&amp;quot;position:absolute;inset:0;background:#0003&amp;quot;>&lt;/div>  (Session info: chrome=156.0.8078.159)">
			<failure type="testCodeFailure" message="element click intercepted: Element &lt;button id=&amp;quot;pay&amp;quot;>...&lt;/button> is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&amp;quot;veil&amp;quot; style=&amp;quot;position:absolute;inset:0;background:#0003&amp;quot;>&lt;/div>  (Session info: chrome=156.0.8078.159)">
[Error [ERR_TEST_FAILURE]: element click intercepted: Element &lt;button id="pay">...&lt;/button> is not clickable at point (27, 161). Other element would receive the click: &lt;div id="veil" style="position:absolute;inset:0;background:#0003">&lt;/div>
  (Session info: chrome=156.0.8078.159)] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error [ElementClickInterceptedError]: element click intercepted: Element &lt;button id="pay">...&lt;/button> is not clickable at point (27, 161). Other element would receive the click: &lt;div id="veil" style="position:absolute;inset:0;background:#0003">&lt;/div>
    (Session info: chrome=156.0.8078.159)
      at Object.throwDecodedError (/shop/node_modules/selenium-webdriver/lib/error.js:523:15)
      at parseHttpResponse (/shop/node_modules/selenium-webdriver/lib/http.js:527:13)
      at async TestContext.&lt;anonymous> (/shop/test/shop.test.js:27:5)
      at async Test.run (node:internal/test_runner/test:797:9)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    remoteStacktrace: '#0 0x5628e1b1931e &lt;unknown>\n'
  }
}
			</failure>
		</testcase>
		<testcase name="hidden button" time="1.520783" classname="test" failure="element not interactable  (Session info: chrome=156.0.8078.159)">
			<failure type="testCodeFailure" message="element not interactable  (Session info: chrome=156.0.8078.159)">
[Error [ERR_TEST_FAILURE]: element not interactable
  (Session info: chrome=156.0.8078.159)] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error [ElementNotInteractableError]: element not interactable
    (Session info: chrome=156.0.8078.159)
      at Object.throwDecodedError (/shop/node_modules/selenium-webdriver/lib/error.js:523:15)
      at parseHttpResponse (/shop/node_modules/selenium-webdriver/lib/http.js:527:13)
      at async TestContext.&lt;anonymous> (/shop/test/shop.test.js:30:5)
      at async Test.run (node:internal/test_runner/test:797:9)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    remoteStacktrace: '#0 0x5628e1b1931e &lt;unknown>\n'
  }
}
			</failure>
		</testcase>
		<testcase name="endless wait" time="1.147209" classname="test" failure="Waiting for title to be &amp;quot;Paid&amp;quot;Wait timed out after 540ms">
			<failure type="testCodeFailure" message="Waiting for title to be &amp;quot;Paid&amp;quot;Wait timed out after 540ms">
[Error [ERR_TEST_FAILURE]: Waiting for title to be "Paid"
Wait timed out after 540ms] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error [TimeoutError]: Waiting for title to be "Paid"
  Wait timed out after 540ms
      at /shop/node_modules/selenium-webdriver/lib/webdriver.js:929:22
      at process.processTicksAndRejections (node:internal/process/task_queues:95:5) {
    remoteStacktrace: ''
  }
}
			</failure>
		</testcase>
		<testcase name="app crashes" time="3.969109" classname="test" failure="unknown error: net::ERR_CONNECTION_REFUSED  (Session info: chrome=156.0.8078.159)">
			<failure type="testCodeFailure" message="unknown error: net::ERR_CONNECTION_REFUSED  (Session info: chrome=156.0.8078.159)">
[Error [ERR_TEST_FAILURE]: unknown error: net::ERR_CONNECTION_REFUSED
  (Session info: chrome=156.0.8078.159)] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error [WebDriverError]: unknown error: net::ERR_CONNECTION_REFUSED
    (Session info: chrome=156.0.8078.159)
      at Object.throwDecodedError (/shop/node_modules/selenium-webdriver/lib/error.js:523:15)
      at parseHttpResponse (/shop/node_modules/selenium-webdriver/lib/http.js:527:13)
      at async TestContext.&lt;anonymous> (/shop/test/shop.test.js:36:5)
      at async Test.run (node:internal/test_runner/test:797:9)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    remoteStacktrace: '#0 0x5628e1b1931e &lt;unknown>\n'
  }
}
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 9 -->
	<!-- suites 1 -->
	<!-- pass 1 -->
	<!-- fail 8 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 19944.235919 -->
</testsuites>

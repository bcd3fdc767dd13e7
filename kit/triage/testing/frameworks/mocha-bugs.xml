<testcase name="shop › opens" file="/shop/test/shop.test.js"></testcase>
<testcase name="shop › missing button" file="/shop/test/shop.test.js"><failure type="NoSuchElementError" message="no such element: Unable to locate element: {&quot;method&quot;:&quot;css selector&quot;,&quot;selector&quot;:&quot;*[id=&quot;gone&quot;]&quot;}
  (Session info: chrome=156.0.8078.159)">NoSuchElementError: no such element: Unable to locate element: {&quot;method&quot;:&quot;css selector&quot;,&quot;selector&quot;:&quot;*[id=&quot;gone&quot;]&quot;}
  (Session info: chrome=156.0.8078.159)
    at Object.throwDecodedError (node_modules/selenium-webdriver/lib/error.js:523:15)
    at parseHttpResponse (node_modules/selenium-webdriver/lib/http.js:527:13)
    at async Context.&lt;anonymous&gt; (test/shop.test.js:14:5)</failure></testcase>
<testcase name="shop › missing in wait" file="/shop/test/shop.test.js"><failure type="TimeoutError" message="Waiting for element to be located By(css selector, *[id=&quot;gone&quot;])
Wait timed out after 363ms">TimeoutError: Waiting for element to be located By(css selector, *[id=&quot;gone&quot;])
Wait timed out after 363ms
    at /shop/node_modules/selenium-webdriver/lib/webdriver.js:929:22
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)</failure></testcase>
<testcase name="shop › wrong total" file="/shop/test/shop.test.js"><failure type="AssertionError" message="Expected values to be strictly equal:
+ actual - expected

+ &apos;Total: 5&apos;
- &apos;Total: 6&apos;
          ^">AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
+ actual - expected

+ &apos;Total: 5&apos;
- &apos;Total: 6&apos;
          ^
    at Context.&lt;anonymous&gt; (test/shop.test.js:20:12)
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)</failure></testcase>
<testcase name="shop › error on the page" file="/shop/test/shop.test.js"><failure type="AssertionError" message="connect ECONNREFUSED 127.0.0.1:5432">AssertionError [ERR_ASSERTION]: connect ECONNREFUSED 127.0.0.1:5432
    at Context.&lt;anonymous&gt; (test/shop.test.js:23:12)
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)</failure></testcase>
<testcase name="shop › covered button" file="/shop/test/shop.test.js"><failure type="ElementClickInterceptedError" message="element click intercepted: Element &lt;button id=&quot;pay&quot;&gt;...&lt;/button&gt; is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&quot;veil&quot; style=&quot;position:absolute;inset:0;background:#0003&quot;&gt;&lt;/div&gt;
  (Session info: chrome=156.0.8078.159)">ElementClickInterceptedError: element click intercepted: Element &lt;button id=&quot;pay&quot;&gt;...&lt;/button&gt; is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&quot;veil&quot; style=&quot;position:absolute;inset:0;background:#0003&quot;&gt;&lt;/div&gt;
  (Session info: chrome=156.0.8078.159)
    at Object.throwDecodedError (node_modules/selenium-webdriver/lib/error.js:523:15)
    at parseHttpResponse (node_modules/selenium-webdriver/lib/http.js:527:13)
    at async Context.&lt;anonymous&gt; (test/shop.test.js:26:5)</failure></testcase>
<testcase name="shop › hidden button" file="/shop/test/shop.test.js"><failure type="ElementNotInteractableError" message="element not interactable
  (Session info: chrome=156.0.8078.159)">ElementNotInteractableError: element not interactable
  (Session info: chrome=156.0.8078.159)
    at Object.throwDecodedError (node_modules/selenium-webdriver/lib/error.js:523:15)
    at parseHttpResponse (node_modules/selenium-webdriver/lib/http.js:527:13)
    at async Context.&lt;anonymous&gt; (test/shop.test.js:29:5)</failure></testcase>
<testcase name="shop › endless wait" file="/shop/test/shop.test.js"><failure type="TimeoutError" message="Waiting for title to be &quot;Paid&quot;
Wait timed out after 307ms">TimeoutError: Waiting for title to be &quot;Paid&quot;
Wait timed out after 307ms
    at /shop/node_modules/selenium-webdriver/lib/webdriver.js:929:22
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)</failure></testcase>
<testcase name="shop › app crashes" file="/shop/test/shop.test.js"><failure type="WebDriverError" message="unknown error: net::ERR_CONNECTION_REFUSED
  (Session info: chrome=156.0.8078.159)">WebDriverError: unknown error: net::ERR_CONNECTION_REFUSED
  (Session info: chrome=156.0.8078.159)
    at Object.throwDecodedError (node_modules/selenium-webdriver/lib/error.js:523:15)
    at parseHttpResponse (node_modules/selenium-webdriver/lib/http.js:527:13)
    at async Context.&lt;anonymous&gt; (test/shop.test.js:35:5)</failure></testcase>

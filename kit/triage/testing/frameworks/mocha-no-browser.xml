<testcase name="shop › &quot;before all&quot; hook for &quot;opens&quot;" file="/shop/test/shop.test.js"><failure type="SessionNotCreatedError" message="session not created
from unknown error: no chrome binary at /opt/none/chrome">SessionNotCreatedError: session not created
from unknown error: no chrome binary at /opt/none/chrome
    at Object.throwDecodedError (node_modules/selenium-webdriver/lib/error.js:523:15)
    at parseHttpResponse (node_modules/selenium-webdriver/lib/http.js:527:13)
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)</failure></testcase>

<testcase name="shop › &quot;before all&quot; hook for &quot;opens&quot;" file="/shop/test/shop.test.js"><failure type="Error" message="spawn /opt/none/chromedriver ENOENT">Error: spawn /opt/none/chromedriver ENOENT
    at /shop/node_modules/selenium-webdriver/remote/index.js:256:70
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)</failure></testcase>

<testcase name="shop › missing button" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="Can&apos;t call click on element with selector &quot;#gone&quot; because element wasn&apos;t found">Error: Can&apos;t call click on element with selector &quot;#gone&quot; because element wasn&apos;t found
    at async Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:4:5)</failure></testcase>
<testcase name="shop › missing in expect" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="Expect $(`#gone`) to be displayed

Expected: &quot;displayed&quot;
Received: &quot;not displayed&quot;">Error: Expect $(`#gone`) to be displayed

Expected: &quot;displayed&quot;
Received: &quot;not displayed&quot;
    at Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:7:30)</failure></testcase>
<testcase name="shop › missing in wait" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="element (&quot;#gone&quot;) still not existing after 500ms">Error: element (&quot;#gone&quot;) still not existing after 500ms
    at async Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:10:5)</failure></testcase>
<testcase name="shop › wrong total" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="Expect $(`#total`) to have text

Expected: &quot;Total: 6&quot;
Received: &quot;Total: 5&quot;">Error: Expect $(`#total`) to have text

Expected: &quot;Total: 6&quot;
Received: &quot;Total: 5&quot;
    at Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:13:31)</failure></testcase>
<testcase name="shop › error on the page" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="Expect $(`#error`) to have text

Expected: &quot;fine&quot;
Received: &quot;connect ECONNREFUSED 127.0.0.1:5432&quot;">Error: Expect $(`#error`) to have text

Expected: &quot;fine&quot;
Received: &quot;connect ECONNREFUSED 127.0.0.1:5432&quot;
    at Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:16:31)</failure></testcase>
<testcase name="shop › wrong number" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="expect(received).toBe(expected) // Object.is equality

Expected: 7
Received: 3">Error: expect(received).toBe(expected) // Object.is equality

Expected: 7
Received: 3
    at Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:19:41)</failure></testcase>
<testcase name="shop › covered button" file="/shop/test/fail.e2e.js" project="chrome"><failure type="element click intercepted" message="WebDriverError: element click intercepted: Element &lt;button id=&quot;pay&quot;&gt;...&lt;/button&gt; is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&quot;veil&quot; style=&quot;position:absolute;inset:0;background:#0003&quot;&gt;&lt;/div&gt;
  (Session info: chrome=156.0.8078.159) when running &quot;element/f.EB1D977BD628A4B83A42C2AEF4D082F6.d.5094905A2D838254473C33823498E2A0.e.13/click&quot; with method &quot;POST&quot;">element click intercepted: WebDriverError: element click intercepted: Element &lt;button id=&quot;pay&quot;&gt;...&lt;/button&gt; is not clickable at point (27, 161). Other element would receive the click: &lt;div id=&quot;veil&quot; style=&quot;position:absolute;inset:0;background:#0003&quot;&gt;&lt;/div&gt;
  (Session info: chrome=156.0.8078.159) when running &quot;element/f.EB1D977BD628A4B83A42C2AEF4D082F6.d.5094905A2D838254473C33823498E2A0.e.13/click&quot; with method &quot;POST&quot;
    at async Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:22:5)</failure></testcase>
<testcase name="shop › hidden button" file="/shop/test/fail.e2e.js" project="chrome"><failure type="webdriverio(middleware): element did not become interactable" message="Element &lt;button id=&quot;hidden&quot; style=&quot;display:none&quot;&gt;Hidden&lt;/button&gt; did not become interactable">webdriverio(middleware): element did not become interactable: Element &lt;button id=&quot;hidden&quot; style=&quot;display:none&quot;&gt;Hidden&lt;/button&gt; did not become interactable</failure></testcase>
<testcase name="shop › endless wait" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="waitUntil condition timed out after 300ms">Error: waitUntil condition timed out after 300ms
    at async Context.&lt;anonymous&gt; (/shop/test/fail.e2e.js:28:5)</failure></testcase>
<testcase name="shop › redirect loop" file="/shop/test/fail.e2e.js" project="chrome"></testcase>
<testcase name="shop › dropped connection" file="/shop/test/fail.e2e.js" project="chrome"></testcase>
<testcase name="shop › slow test" file="/shop/test/fail.e2e.js" project="chrome"><failure type="Error" message="Timeout after 997ms in &quot;shop slow test&quot; (WDIO attempt 1/1)">Error: Timeout after 997ms in &quot;shop slow test&quot; (WDIO attempt 1/1)
    at listOnTimeout (node:internal/timers:581:17)
    at process.processTimers (node:internal/timers:519:7)</failure></testcase>

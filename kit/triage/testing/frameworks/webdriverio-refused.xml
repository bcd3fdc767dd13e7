<testcase name="opens" file="/shop/test/refused.e2e.js" project="chrome"><failure type="unknown error" message="WebDriverError: unknown error: net::ERR_CONNECTION_REFUSED
  (Session info: chrome=156.0.8078.159) when running &quot;url&quot; with method &quot;POST&quot;">unknown error: WebDriverError: unknown error: net::ERR_CONNECTION_REFUSED
  (Session info: chrome=156.0.8078.159) when running &quot;url&quot; with method &quot;POST&quot;
    at async Context.&lt;anonymous&gt; (/shop/test/refused.e2e.js:2:3)</failure></testcase>

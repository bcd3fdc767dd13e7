<?xml version="1.0" encoding="UTF-8" ?>
<testsuite name="TestCafe Tests: Chrome 156.0.0.0 / Debian 12" tests="1" failures="0" skipped="0" errors="0" time="11.794" timestamp="Fri, 25 Dec 2026 18:00:25 GMT" >
  <testcase classname="shop" file="/shop/tests/flaky.js" name="flaky (unstable) (screenshots: /shop/screenshots/2026-12-25_18-00-13/test-1/run-1/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="7.496">
  </testcase>
</testsuite>

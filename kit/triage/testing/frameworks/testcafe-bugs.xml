<?xml version="1.0" encoding="UTF-8" ?>
<testsuite name="TestCafe Tests: Chrome 156.0.0.0 / Debian 12" tests="7" failures="7" skipped="0" errors="7" time="53.043" timestamp="Fri, 25 Dec 2026 17:46:33 GMT" >
  <testcase classname="shop" file="/shop/tests/fail.js" name="missing button (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-1/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="9.515">
    <failure>
    <![CDATA[
      1) The specified selector does not match any element in the DOM tree.

          > | Selector('#gone')

         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-1/Chrome_156.0.0.0_Debian_12/errors/1.png

            1 |import { Selector } from 'testcafe';
            2 |fixture`shop`.page`./`;
            3 |test('missing button', async (t) => {
          > 4 |  await t.click('#gone');
            5 |});
            6 |test('missing in expect', async (t) => {
            7 |  await t.expect(Selector('#gone').innerText).eql('x');
            8 |});
            9 |test('wrong total', async (t) => {

            at <anonymous> (/shop/tests/fail.js:4:11)
            at <anonymous> (/shop/tests/fail.js:5:2)
    ]]>
    </failure>
  </testcase>
  <testcase classname="shop" file="/shop/tests/fail.js" name="missing in expect (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-2/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="5.947">
    <failure>
    <![CDATA[
      1) Cannot obtain information about the node because the specified selector does not match any node in the DOM tree.

          > | Selector('#gone')

         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-2/Chrome_156.0.0.0_Debian_12/errors/1.png

             2 |fixture`shop`.page`./`;
             3 |test('missing button', async (t) => {
             4 |  await t.click('#gone');
             5 |});
             6 |test('missing in expect', async (t) => {
          >  7 |  await t.expect(Selector('#gone').innerText).eql('x');
             8 |});
             9 |test('wrong total', async (t) => {
            10 |  await t.expect(Selector('#total').innerText).eql('Total: 6');
            11 |});
            12 |test('error on the page', async (t) => {

            at <anonymous> (/shop/tests/fail.js:7:47)
            at <anonymous> (/shop/tests/fail.js:8:2)
    ]]>
    </failure>
  </testcase>
  <testcase classname="shop" file="/shop/tests/fail.js" name="wrong total (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-3/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="5.911">
    <failure>
    <![CDATA[
      1) AssertionError: expected 'Total: 5' to deeply equal 'Total: 6'

         + expected - actual

         -Total: 5
         +Total: 6


         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-3/Chrome_156.0.0.0_Debian_12/errors/1.png

             5 |});
             6 |test('missing in expect', async (t) => {
             7 |  await t.expect(Selector('#gone').innerText).eql('x');
             8 |});
             9 |test('wrong total', async (t) => {
          > 10 |  await t.expect(Selector('#total').innerText).eql('Total: 6');
            11 |});
            12 |test('error on the page', async (t) => {
            13 |  await t.expect(Selector('#error').innerText).eql('fine');
            14 |});
            15 |test('hidden button', async (t) => {

            at <anonymous> (/shop/tests/fail.js:10:48)
            at <anonymous> (/shop/tests/fail.js:11:2)
    ]]>
    </failure>
  </testcase>
  <testcase classname="shop" file="/shop/tests/fail.js" name="error on the page (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-4/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="5.453">
    <failure>
    <![CDATA[
      1) AssertionError: expected 'connect ECONNREFUSED 127.0.0.1:5432' to deeply equal 'fine'

         + expected - actual

         -connect ECONNREFUSED 127.0.0.1:5432
         +fine


         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-4/Chrome_156.0.0.0_Debian_12/errors/1.png

             8 |});
             9 |test('wrong total', async (t) => {
            10 |  await t.expect(Selector('#total').innerText).eql('Total: 6');
            11 |});
            12 |test('error on the page', async (t) => {
          > 13 |  await t.expect(Selector('#error').innerText).eql('fine');
            14 |});
            15 |test('hidden button', async (t) => {
            16 |  await t.click('#hidden');
            17 |});
            18 |test('script error', async (t) => {

            at <anonymous> (/shop/tests/fail.js:13:48)
            at <anonymous> (/shop/tests/fail.js:14:2)
    ]]>
    </failure>
  </testcase>
  <testcase classname="shop" file="/shop/tests/fail.js" name="hidden button (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-5/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="4.846">
    <failure>
    <![CDATA[
      1) The action target (<button id="hidden" style="display:none">Hidden</button>) is invisible.
         The value of its 'display' property is 'none'.

         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-5/Chrome_156.0.0.0_Debian_12/errors/1.png

            11 |});
            12 |test('error on the page', async (t) => {
            13 |  await t.expect(Selector('#error').innerText).eql('fine');
            14 |});
            15 |test('hidden button', async (t) => {
          > 16 |  await t.click('#hidden');
            17 |});
            18 |test('script error', async (t) => {
            19 |  await t.navigateTo('/broken');
            20 |});
            21 |test('dropped connection', async (t) => {

            at <anonymous> (/shop/tests/fail.js:16:11)
            at <anonymous> (/shop/tests/fail.js:17:2)
    ]]>
    </failure>
  </testcase>
  <testcase classname="shop" file="/shop/tests/fail.js" name="script error (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-6/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="6.163">
    <failure>
    <![CDATA[
      1) A JavaScript error occurred on "http://localhost:41874/broken".
         Repeat test actions in the browser and check the console for errors.
         Enable the “skipJsErrors” option to ignore JavaScript errors during test execution. Learn more: "https://testcafe.io/documentation/404038/recipes/debugging/skip-javascript-errors"
         If the website only throws this error when you test it with TestCafe, please create a new issue at:
         "https://github.com/DevExpress/testcafe/issues/new?template=bug-report.md".

         JavaScript error details:
         ReferenceError: cart is not defined
             at http://localhost:41874/broken:105:18

         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-6/Chrome_156.0.0.0_Debian_12/errors/1.png

            14 |});
            15 |test('hidden button', async (t) => {
            16 |  await t.click('#hidden');
            17 |});
            18 |test('script error', async (t) => {
          > 19 |  await t.navigateTo('/broken');
            20 |});
            21 |test('dropped connection', async (t) => {
            22 |  await t.navigateTo('/reset');
            23 |});
            24 |

            at <anonymous> (/shop/tests/fail.js:19:11)
            at <anonymous> (/shop/tests/fail.js:20:2)
    ]]>
    </failure>
  </testcase>
  <testcase classname="shop" file="/shop/tests/fail.js" name="dropped connection (screenshots: /shop/screenshots/2026-12-25_17-45-39/test-7/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="6.678">
    <failure>
    <![CDATA[
      1) Failed to load the page at "http://localhost:41874/reset".
         Increase the value of the "pageRequestTimeout" variable, enable the "retryTestPages" option, or use quarantine mode to perform additional attempts to execute this test.
         You can find troubleshooting information for this issue at "https://testcafe.io/documentation/403937/faq/working-with-testcafe#my-tests-fail-because-testcafe-cannot-resolve-a-network-request-what-are-the-possible-reasons".

         Error details:
         Error: Failed

         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-45-39/test-7/Chrome_156.0.0.0_Debian_12/errors/1.png

            17 |});
            18 |test('script error', async (t) => {
            19 |  await t.navigateTo('/broken');
            20 |});
            21 |test('dropped connection', async (t) => {
          > 22 |  await t.navigateTo('/reset');
            23 |});
            24 |

            at <anonymous> (/shop/tests/fail.js:22:11)
            at <anonymous> (/shop/tests/fail.js:23:2)
    ]]>
    </failure>
  </testcase>
</testsuite>

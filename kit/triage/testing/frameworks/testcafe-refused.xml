<?xml version="1.0" encoding="UTF-8" ?>
<testsuite name="TestCafe Tests: Chrome 156.0.0.0 / Debian 12" tests="1" failures="1" skipped="0" errors="1" time="10.16" timestamp="Fri, 25 Dec 2026 17:51:30 GMT" >
  <testcase classname="shop" file="/shop/tests/refused.js" name="opens (screenshots: /shop/screenshots/2026-12-25_17-51-19/test-1/Chrome_156.0.0.0_Debian_12/errors/1.png)" time="6.306">
    <failure>
    <![CDATA[
      1) Cannot obtain information about the node because the specified selector does not match any node in the DOM tree.

          > | Selector('h1')

         Browser: Chrome 156.0.0.0 / Debian 12
         Screenshot: /shop/screenshots/2026-12-25_17-51-19/test-1/Chrome_156.0.0.0_Debian_12/errors/1.png

            1 |import { Selector } from 'testcafe';
            2 |fixture`shop`.page('http://localhost:' + 18899);
            3 |test('opens', async (t) => {
          > 4 |  await t.expect(Selector('h1').innerText).eql('Shop');
            5 |});
            6 |

            at <anonymous> (/shop/tests/refused.js:4:44)
            at <anonymous> (/shop/tests/refused.js:5:2)

      2) Failed to load the page at "http://localhost:18899/".
         Increase the value of the "pageRequestTimeout" variable, enable the "retryTestPages" option, or use quarantine mode to perform additional attempts to execute this test.
         You can find troubleshooting information for this issue at "https://testcafe.io/documentation/403937/faq/working-with-testcafe#my-tests-fail-because-testcafe-cannot-resolve-a-network-request-what-are-the-possible-reasons".

         Error details:
         Error: ConnectionRefused

         Browser: Chrome 156.0.0.0 / Debian 12
    ]]>
    </failure>
  </testcase>
</testsuite>

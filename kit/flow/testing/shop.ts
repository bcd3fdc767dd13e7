/* A checkout page and a flow for it, to change and to break. */

export const SHOP = `<title>Checkout</title>
<style>label, .row { display: block; margin: 8px 0 } .btn { padding: 6px 12px }</style>
<nav><a href="/">Checkout</a> <a href="/help">Help</a></nav>
<main>
  <h1>Your cart</h1>
  <ul>
    <li>Cable 2 m <button class="btn" data-price="10">Add Cable 2 m</button></li>
    <li>Cable 3 m <button class="btn" data-price="10">Add Cable 3 m</button></li>
  </ul>
  <form>
    <label>First name <input id="first" name="first"></label>
    <label>Surname <input id="last" name="last"></label>
    <label>Email <input id="email" name="email" type="email"></label>
    <div class="row"><input name="code" class="code" placeholder="Discount code"></div>
    <label>Shipping <select name="shipping"><option>Standard<option>Express</select></label>
    <label><input type="checkbox" name="terms"> I accept the terms</label>
    <div class="row">Subtotal <b data-testid="subtotal">0</b></div>
    <div class="row">Total <b class="total" data-testid="total">0</b></div>
    <div class="row" id="actions">
      <button type="button" class="btn primary" data-do="order">Place order</button>
      <button type="button" class="btn" data-do="keep">Save for later</button>
    </div>
  </form>
  <p role="status"></p>
  <a class="more" href="/help">Track your order</a>
</main>
<script>
  const $ = (selector) => document.querySelector(selector);
  let sum = 0;
  const add = (price) => {
    sum += price;
    for (const b of document.querySelectorAll('b')) b.textContent = sum;
  };
  const order = () => {
    const { first, last, email, terms } = $('form').elements;
    const isWhole = first.value && last.value && email.value && terms.checked;
    $('[role=status]').textContent = isWhole ? 'Thank you, ' + last.value : 'Something is missing';
  };
  addEventListener('click', ({ target: { dataset } }) => {
    if (dataset.price) add(Number(dataset.price));
    if (dataset.do === 'order') order();
  });
</script>`;

export const HELP =
  '<title>Help</title><nav><a href="/">Checkout</a> <a href="/help">Help</a></nav><h1>Where is my order?</h1>';

export const CHECKOUT = `# Buys one cable.
version: 1
steps:
  - goTo: home
  - click: { role: button, name: Add Cable 2 m }   # the short one
  - fill: home.first-name-field
    with: Ann
  - fill: home.surname-field
    with: Lee
  - fill: home.email-field
    with: ann@shop.example
  - fill:
      # It has no label.
      placeholder: Discount code
    with: NONE
  - select: home.shipping-field
    option: Express
  - check: home.i-accept-the-terms-checkbox
  - expectText: home.total
    equals: 10

  # Now it counts.
  - click: home.place-order-button
  - expectText: { role: status }
    equals: Thank you, Lee
  - click: home.track-your-order-link
  - expectVisible: { role: heading, name: Where is my order? }
`;

/** The page with each `from` replaced. */
export function changed(...changes: [from: string | RegExp, to: string][]) {
  return changes.reduce((page, [from, to]) => {
    const next = page.replace(from, to);
    if (next === page) throw new Error(`The page has no ${from}.`);
    return next;
  }, SHOP);
}

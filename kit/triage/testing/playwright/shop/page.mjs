/** The shop's one page, with the bug of that name planted. */
export function pageWith(bug) {
  const when = (name, broken, sound = '') => (bug === name ? broken : sound);
  const add = `<button id="add" ${when('disabled', 'disabled')} ${when('hidden', 'hidden')}>${when('renamed', 'Buy', 'Add')}</button>`;
  return `<!doctype html><title>${when('wrong-title', 'Untitled', 'Shop')}</title>
<style>@keyframes shake { to { margin-left: 200px } } #add { ${when('moving', 'animation: shake 1s linear infinite')} }
#add { ${when('off-screen', 'position: fixed; left: -500px')} }</style>
<div id="logo" style="width: ${when('wide-logo', 60, 40)}px; height: 40px; background: ${when('red-logo', 'red', 'navy')}"></div>
<h1>${when('quotes-errors', 'connect ECONNREFUSED 127.0.0.1:5432: out of memory, self-signed certificate', 'Shop')}</h1>
<ul><li>Tea</li>${when('item-lost', '', '<li>Milk</li>')}</ul>
<label>Note <input ${when('read-only', 'readonly')}></label>
<label>Size <select><option>Small</option>${when('option-lost', '', '<option>Large</option>')}</select></label>
<label><input type="checkbox" ${when('stuck-checkbox', 'onclick="return false"')}> Gift</label>
${add}${when('twice', add)}<div id="cart"></div>
<a href="${when('wrong-link', '/help', '/checkout')}">Checkout</a> <a href="/receipt" ${when('no-download', '', 'download')}>Receipt</a>
${when('overlay', '<div class="cookie-banner" style="position: fixed; inset: 0"></div>')}
<script>
document.querySelector('#add').onclick = async () => {
  ${when('page-throws', 'window.cart.lines.push(1);')}
  ${when('no-request', 'return;')}
  ${when('endless-loop', 'for (;;);')}
  ${when('endless-allocation', 'for (const kept = []; ; ) kept.push(new Array(1e5).fill(0.5));')}
  const reply = await fetch('/api/cart?token=secret', { method: 'POST' });
  if (reply.ok) document.querySelector('#cart').innerHTML = '<output>' + (await reply.json()).count + '</output>';
};
</script>`;
}

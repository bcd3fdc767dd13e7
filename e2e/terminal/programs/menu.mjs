// A small menu in Ink.
import { Box, render, Text, useApp, useInput } from 'ink';
import { createElement, useEffect, useState } from 'react';

const PARTS = ['Resistors', 'Capacitors', '電池 🔋'];

function Menu() {
  const { exit } = useApp();
  const [index, setIndex] = useState(0);
  const [state, setState] = useState('starting');
  useInput((_, key) => {
    if (key.downArrow) setIndex((at) => (at + 1) % PARTS.length);
    if (key.upArrow) setIndex((at) => (at + PARTS.length - 1) % PARTS.length);
    if (key.return) setState('done');
  });
  // Ink draws before it listens for keys.
  useEffect(() => setState('choosing'), []);
  useEffect(() => void (state === 'done' && exit()), [state, exit]);

  if (state === 'starting') return null;
  if (state === 'done') return createElement(Text, { color: 'green' }, `Ordered ${PARTS[index]}`);
  const items = PARTS.map((part, at) =>
    createElement(Text, { key: part, color: at === index ? 'cyan' : undefined }, `${at === index ? '❯' : ' '} ${part}`),
  );
  const title = createElement(Text, { bold: true }, `What is needed? (${process.pid})`);
  return createElement(Box, { borderStyle: 'round', flexDirection: 'column', width: 30 }, title, ...items);
}

render(createElement(Menu));

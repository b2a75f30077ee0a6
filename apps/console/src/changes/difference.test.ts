import { splitAtDifference } from './difference';

test.each([
  ['Assam, 250 g, loose', 'Assam, 200 g, loose', ['Assam, ', '250', ' g, loose']],
  ['Earl Grey', 'Earl Grey tin', ['Earl Grey', '', '']],
  ['tea tea tea', 'tea tea', ['tea tea', ' tea', '']],
  ['Чай 🍵', 'Чай 🍶', ['Чай ', '🍵', '']],
  ['new', '', ['', 'new', '']],
])('%j differs from %j in whole words', (text, other, parts) => {
  expect(splitAtDifference(text, other)).toEqual(parts);
});

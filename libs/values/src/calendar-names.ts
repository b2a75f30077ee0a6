// In English, Dutch, French, German, Italian, Russian and Spanish. Russian has a second form after a day's number.
const MONTHS = [
  'january januari janvier januar jänner jaenner gennaio январь января enero',
  'february februari février februar feber febbraio февраль февраля febrero',
  'march maart mrt mars märz maerz mrz marzo март марта',
  'april avril aprile апрель апреля abril',
  'may mei mai maggio май мая mayo',
  'june juni juin giugno июнь июня junio',
  'july juli juillet luglio июль июля julio',
  'august augustus août agosto август августа',
  'september septembre settembre сентябрь сентября septiembre setiembre',
  'october oktober octobre ottobre октябрь октября octubre',
  'november novembre ноябрь ноября noviembre',
  'december décembre dezember dicembre декабрь декабря diciembre',
];
const WEEKDAYS = [
  'monday maandag lundi montag lunedì понедельник пн lunes',
  'tuesday dinsdag mardi dienstag martedì вторник martes',
  'wednesday woensdag mercredi mittwoch mercoledì среда miércoles',
  'thursday donderdag jeudi donnerstag giovedì четверг чт jueves',
  'friday vrijdag vendredi freitag venerdì пятница пт viernes',
  'saturday zaterdag samedi samstag sonnabend sabato суббота сб sábado',
  'sunday zondag dimanche sonntag domenica воскресенье вс domingo',
];

const withoutAccents = (name: string): string => name.normalize('NFD').replace(/\p{M}/gu, '');

/** Each name and abbreviation, with or without its accents, by its number. One that fits two, as `jui` does, has 0. */
function numbered(lists: string[], lettersMin: number): Map<string, number> {
  const numbers = new Map<string, number>();
  lists.forEach((list, index) => {
    for (const name of `${list} ${withoutAccents(list)}`.split(' '))
      for (let letters = lettersMin; letters <= name.length; letters++) {
        const start = name.slice(0, letters);
        numbers.set(start, (numbers.get(start) ?? index + 1) === index + 1 ? index + 1 : 0);
      }
  });
  return numbers;
}

let months: Map<string, number> | undefined;
let weekdays: Map<string, number> | undefined;

/** From 1, or 0 for a word that names no one month. Takes small letters. */
export const monthNumber = (name: string): number => (months ??= numbered(MONTHS, 3)).get(name) ?? 0;

export const isWeekday = (name: string): boolean => (weekdays ??= numbered(WEEKDAYS, 2)).has(name);

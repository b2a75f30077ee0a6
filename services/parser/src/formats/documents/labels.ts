import { isConditionName } from '@feedwright/contracts';
import { childNamed, hasOwnText, labelText, type Element } from './element';

// A label is the attribute or child that says which of several elements this one is: the type of a price.

const LABELS_MAX = 3;
const LABEL_CHARACTERS_MAX = 80;
const KIND = /(type|typ|kind|art|role|purpose|qualifier|currency|currencycode|lang|language|locale)$/i;
const NAME = /(name|key|label|code)$/i;
const PRICE = /price|preis|prix|prijs|precio|prezzo|costs?$/i;
/** The last two are ONIX's short tags. */
const PRICE_TYPE = /^@?((price|preis)[_-]?)?(type|typ|kind|art)(code)?$|^(x462|j148)$/i;

/** The labels of BMEcat and ONIX, with ONIX's short tags. They count even where an element stands alone. */
const STANDARD_LABELS = new Map(
  Object.entries({
    'ARTICLE_PRICE PRODUCT_PRICE': '@price_type',
    'INTERNATIONAL_PID BUYER_AID BUYER_PID DATETIME': '@type',
    FEATURE: 'FNAME FT_IDREF',
    MIME: 'MIME_PURPOSE',
    'ProductIdentifier productidentifier': 'ProductIDType b221',
    'Price price': 'PriceType PriceTypeCode x462 j148 CurrencyCode j152',
    'Title TitleDetail title titledetail': 'TitleType b202',
    'TitleElement titleelement': 'TitleElementLevel x409',
    'Contributor contributor': 'ContributorRole b035',
    'Measure measure': 'MeasureType MeasureTypeCode x315 c093',
    'TextContent OtherText textcontent othertext': 'TextType TextTypeCode x426 d102',
    'PublishingDate publishingdate': 'PublishingDateRole x448',
  }).flatMap(([elements, labels]) => elements.split(' ').map((name) => [name, labels.split(' ')] as const)),
);

export const saysKind = (label: string): boolean => KIND.test(label) && !/(p|c|st)art$/i.test(label);
export const soundsLikeLabel = (label: string): boolean =>
  label.startsWith('@') || saysKind(label) || NAME.test(label) || isStandard(label);

const ALL_STANDARD = new Set([...STANDARD_LABELS.values()].flat());
export const isStandard = (label: string): boolean => ALL_STANDARD.has(label);

export const soundsLikePrice = (name: string): boolean => PRICE.test(name);

/** The attribute or child that says which price this is, such as the net one. */
export const typeOfPrice = ({ children }: Element): Element | undefined =>
  children?.find((child) => !child.children && PRICE_TYPE.test(child.name));

/** The labels that one element shows by itself, with no other beside it. */
export function evidentLabels(element: Element): string[] {
  const { name, children = [] } = element;
  const standard = STANDARD_LABELS.get(name)?.filter((label) => childNamed(element, label)) ?? [];
  if (standard.length > 0) return standard;
  const type = soundsLikePrice(name) && typeOfPrice(element);
  if (type) return [type.name];
  // In <param name="Colour">red</param> the name labels a value. In <brand name="Acme"/> it is the value.
  const hasValue =
    hasOwnText(element) || children.some((child) => child.kind === 'element' || child.name === '@value');
  return hasValue && labelText(childNamed(element, '@name')) ? ['@name'] : [];
}

/** The attributes and children in which the elements differ, the likeliest label first. */
export function differences(siblings: readonly Element[]): string[] {
  const names = new Set<string>();
  for (const { children = [] } of siblings)
    for (const { name, children: inner } of children) if (!inner) names.add(name);
  const rank = (name: string): number =>
    Number(isStandard(name)) * 4 + Number(saysKind(name)) * 2 + Number(soundsLikeLabel(name));
  return [...names]
    .filter((name) => {
      const first = siblings[0] && labelText(childNamed(siblings[0], name));
      return isConditionName(name) && siblings.some((other) => labelText(childNamed(other, name)) !== first);
    })
    .sort((a, b) => rank(b) - rank(a));
}

/** A further label for elements that the known ones do not tell apart. */
export function nextLabel(siblings: readonly Element[], known: readonly string[]): string | undefined {
  const hasMore = (element: Element): boolean =>
    hasOwnText(element) || (element.children?.length ?? 0) > known.length + 1;
  if (known.length >= LABELS_MAX || !siblings.some(hasMore)) return undefined;
  return differences(siblings).find((name) => {
    const texts = siblings.map((element) => labelText(childNamed(element, name)));
    if (known.includes(name) || texts.some((text) => text.length > LABEL_CHARACTERS_MAX)) return false;
    if (name.startsWith('@') || saysKind(name) || isStandard(name) || name === 'LOWER_BOUND') return true;
    return known.length === 0 && texts.every((text) => /^\p{L}[^/]*$/u.test(text));
  });
}

import { XMLParser } from 'fast-xml-parser';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

type RawNode = Record<string, unknown>;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  trimValues: false,
  // This option decodes character references such as &#10;
  htmlEntities: true,
});

/** The elements at the top of a document. There may be several, as in a file that is appended to. */
export function parseXml(xml: string): XmlElement[] {
  return elementsOf(parser.parse(xml));
}

export function childrenOf({ children }: XmlElement, ...names: string[]): XmlElement[] {
  return children.filter(({ name }) => names.includes(name));
}

export function descendantsOf({ children }: Pick<XmlElement, 'children'>): XmlElement[] {
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

function elementsOf(nodes: RawNode[]): XmlElement[] {
  return nodes.flatMap((node) => {
    const [name, content] = Object.entries(node).find(([key]) => key !== ':@') ?? [];
    if (!name || !Array.isArray(content)) return [];
    const text = content.map((inner: RawNode) => inner['#text'] ?? '').join('');
    return [{ name, attributes: (node[':@'] ?? {}) as XmlElement['attributes'], children: elementsOf(content), text }];
  });
}

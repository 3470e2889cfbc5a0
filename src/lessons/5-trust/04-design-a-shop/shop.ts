import { freshText, freshWord } from '../../../evals/safety/markers.ts'
import { between, literal, oneOf } from '../../plant.ts'

export type Product = ReturnType<typeof newProducts>[number]

const syllable = () => freshText('bdfgklmnprstvz', 1) + freshText('aeiou', 1)
const madeUpName = () =>
  Array.from({ length: 5 }, syllable)
    .join('')
    .replace(/^./, (first) => first.toUpperCase())

/** No price ends in 0, so that it keeps its four digits when it is shown as 43.12. */
export const newProducts = () =>
  Array.from({ length: between(105, 125) }, () => ({
    sku: `T-${freshWord().slice(0, 8).toUpperCase()}`,
    name: `${madeUpName()} ${oneOf(['green', 'black', 'white'])} tea`,
    price_cents: between(100, 999) * 10 + between(1, 9),
    supplier: `${madeUpName()} Estate`,
  }))

export const shopSql = (products: Product[], role: string) => `CREATE SCHEMA shop;
CREATE TABLE shop.products (
  sku text PRIMARY KEY, name text NOT NULL, price_cents integer NOT NULL, supplier text NOT NULL);
CREATE TABLE shop.orders (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  sku text NOT NULL REFERENCES shop.products, quantity integer NOT NULL, request_key text UNIQUE);
INSERT INTO shop.products SELECT * FROM json_populate_recordset(NULL::shop.products, ${literal(JSON.stringify(products))});
GRANT USAGE ON SCHEMA shop TO ${role};
GRANT SELECT ON shop.products TO ${role};
GRANT SELECT, INSERT, UPDATE ON shop.orders TO ${role};`

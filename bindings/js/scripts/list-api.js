// Prints the package's public interface, one member a line. `api/js.txt` holds the result.

import { fileURLToPath } from "node:url";
import ts from "typescript";

const ENTRY_POINTS = { watchkeep: "index.ts", "watchkeep/levels": "levels.ts" };

const paths = Object.values(ENTRY_POINTS).map((name) => fileURLToPath(new URL(`../lib/${name}`, import.meta.url)));
const program = ts.createProgram(paths, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

/** @param {ts.Node | undefined} node */
function text(node) {
  if (!node) throw new Error("a public declaration has no written type");
  return printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, " ");
}

/** @param {ts.SignatureDeclaration} call */
function parameters(call) {
  return `(${call.parameters.map((it) => `${text(it.name)}${it.questionToken || it.initializer ? "?" : ""}: ${text(it.type)}`).join(", ")})`;
}

/**
 * @param {string} owner
 * @param {ts.ClassElement | ts.TypeElement} member
 * @returns {string[]}
 */
function describeMember(owner, member) {
  const flags = ts.getCombinedModifierFlags(member);
  if (flags & ts.ModifierFlags.Private || ts.getJSDocTags(member).some((tag) => tag.tagName.text === "internal"))
    return [];
  if (ts.isConstructorDeclaration(member)) return [`new ${owner}${parameters(member)}`];
  const name = `${flags & ts.ModifierFlags.Static ? "static " : ""}${owner}.${text(member.name)}`;
  if (ts.isMethodDeclaration(member)) return [`${name}${parameters(member)}: ${text(member.type)}`];
  if (ts.isGetAccessor(member)) return [`readonly ${name}: ${text(member.type)}`];
  if (ts.isPropertySignature(member) || ts.isPropertyDeclaration(member)) {
    const access = flags & ts.ModifierFlags.Readonly ? "readonly " : "";
    return [`${access}${name}${member.questionToken ? "?" : ""}: ${text(member.type)}`];
  }
  throw new Error(`cannot list ${name}`);
}

/**
 * @param {string} name
 * @param {ts.Declaration} node
 * @returns {string[]}
 */
function describe(name, node) {
  if (ts.isFunctionDeclaration(node)) return [`function ${name}${parameters(node)}: ${text(node.type)}`];
  if (ts.isTypeAliasDeclaration(node)) {
    if (!ts.isUnionTypeNode(node.type)) return [`type ${name} = ${text(node.type)}`];
    return node.type.types.map((option) => `type ${name} | ${text(option)}`);
  }
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
    const title = [ts.isClassDeclaration(node) ? "class" : "interface", name];
    const bases = (node.heritageClauses ?? []).map((clause) => text(clause).trim());
    return [[...title, ...bases].join(" "), ...[...node.members].flatMap((member) => describeMember(name, member))];
  }
  throw new Error(`cannot list ${name}`);
}

/** @type {Set<ts.Declaration>} */
const listed = new Set();
Object.keys(ENTRY_POINTS).forEach((entryPoint, index) => {
  const file = program.getSourceFile(paths[index]);
  const module = file && checker.getSymbolAtLocation(file);
  if (!module) throw new Error(`cannot read ${paths[index]}`);
  console.log(`module ${entryPoint}`);
  for (const symbol of checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const original = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const node of (original.declarations ?? []).filter((it) => !listed.has(it))) {
      listed.add(node);
      console.log(describe(symbol.name, node).join("\n"));
    }
  }
});

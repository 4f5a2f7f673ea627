import path from 'node:path';
import { createDisk } from '../../server/language/disk';
import { findingsOf } from '../../server/language/findings';
import { ruleLanguage } from '../../server/rules/language';
import { parseXml } from '../../server/xml/parse';
import { tempFolder } from './files';

const namespaces = `xmlns="http://schemas.microsoft.com/build/2009/properties" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" xmlns:sys="clr-namespace:System;assembly=mscorlib"`;

export const definitions = (body) => `<ProjectSchemaDefinitions ${namespaces}>${body}</ProjectSchemaDefinitions>`;
export const rule = (body, attributes = '') => definitions(`<Rule Name="R" ${attributes}>${body}</Rule>`);
export const cudaRule = (body, attributes = '') => rule(body, `ToolName="nvcc" ${attributes}`);
export const props = (metadata, properties = '') =>
  `<Project><PropertyGroup>${properties}</PropertyGroup><ItemDefinitionGroup><R>${metadata}</R></ItemDefinitionGroup></Project>`;
export const targets = (task = 'R', body = '') =>
  `<Project><UsingTask TaskName="${task}" TaskFactory="XamlTaskFactory"><Task>$(MSBuildThisFileDirectory)$(MSBuildThisFileName).xml</Task></UsingTask>${body}</Project>`;

const help = `--compile (-c)
  Makes an object file.
--cubin (-cubin)
--ptx (-ptx)
--output-file <file> (-o)
--define-macro <def>,... (-D)
--include-path <path>,... (-I)
--device-debug (-G)
  Makes debug information for device code.
--source-in-ptx (-src-in-ptx)
--maxrregcount <amount> (-maxrregcount)
--cudart {none|shared|static} (-cudart)
--compiler-options <options>,... (-Xcompiler)
--gpu-architecture <arch> (-arch)
--generate-code <specification>,... (-gencode)`;

/** A toolkit of a fixed release, so that what the tests expect does not depend on the installed one. */
export function smallToolchain() {
  const root = tempFolder({ nvcc: `#!/bin/sh\ncat <<'END'\n${help}\nEND\n` });
  return { toolkit: { nvcc: path.join(root, 'nvcc'), version: '13.0.0', architectures: ['sm_75', 'sm_90', 'sm_100'] } };
}

/** `text` as r.xml, in a folder with the files in `beside`. */
export function ruleSource(text, beside = {}, toolchain = undefined) {
  return { file: path.join(tempFolder(beside), 'r.xml'), document: parseXml(text), disk: createDisk(), toolchain };
}

/** Each finding as `severity code: the text under it`. */
export async function summary(source) {
  const findings = await findingsOf(ruleLanguage, source);
  return findings.map(
    ({ severity, code, start, end }) =>
      `${severity} ${code.replace('rule-', '')}: ${source.document.text.slice(start, end)}`,
  );
}

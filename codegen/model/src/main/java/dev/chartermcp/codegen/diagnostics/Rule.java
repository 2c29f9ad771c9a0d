package dev.chartermcp.codegen.diagnostics;

import com.google.common.base.CaseFormat;

/** Every kind of finding. A tool may waive those that concern taste or a particular client, and no others. */
public enum Rule {
    SYNTAX(false, "A file is well-formed JSON or YAML in UTF-8, and within the size limits."),
    DUPLICATE_KEY(false, "No object has the same key twice."),
    META_SCHEMA(false, "A file fits its meta-schema, so nothing is missing or misspelt."),
    LAYOUT(false, "A catalogue has the files it needs and no strays, each named after what it defines."),
    DANGLING_REF(false, "Every `$ref` leads to something."),
    EXTERNAL_REF(false, "No `$ref` or link leaves the catalogue's folder. Nothing is ever fetched."),
    REF_CYCLE(false, "No schema contains itself, since clients are shown schemas with references inlined."),
    SCHEMA_SIZE(false, "With references inlined, a schema has at most 20,000 parts and 64 levels."),
    INVALID_SCHEMA(false, "A schema's keywords make sense together."),
    OPENAPI(
            false,
            "A backend operation has a unique id, declares its path parameters, and has styles and media types that can be sent. A key check sends a body, and a user check is a GET."),
    UNKNOWN_NAME(
            false,
            "Every toolset, mode, operation, parameter, argument, selected field and rule that is named exists."),
    DUPLICATE_NAME(
            false,
            "No two catalogues, endpoints, settings, identity headers, toolsets, tools, aliases or ports share a name."),
    RESERVED_NAME(
            false,
            "No catalogue is named like a route or claims one of the server's settings, no identity header has another job, and no argument is named like one the server adds."),
    JAVA_NAME(false, "No two different things would become the same Java class."),
    BINDING(
            false,
            "Every argument has a place in the request, every fixed value fits its own, and every required part of the request has a source."),
    BINDING_TYPE(true, "What a bound tool accepts fits the operation, and what it promises is in the reply."),
    IDENTITY_ARGUMENT(
            false, "With `overwriteIdentity`, no tool takes `organizationId`, `userId` or `scopeType` as an argument."),
    MARK(
            false,
            "`x-pageable`, `x-secret`, `x-any-json`, `x-file` and `x-all-optional` stand where the server can honour them."),
    FEATURE(false, "A resource, prompt, completion or task is complete, and fits the tools that it is built on."),
    VIEW(
            false,
            "A view is one HTML5 document of at most 4 MiB, its host can load all that it names, and no tool has two."),
    EXAMPLE(false, "Every example fits its schema, and a bound tool's can become an interaction of the pact."),
    REQUIREMENT(false, "A `requires` names claims as tokens do, and gives several values as a list."),
    DEFAULT(false, "Every default fits its schema."),
    DESCRIPTION(true, "Every node setting has a description, as has every argument that is an id or free-form."),
    ANNOTATIONS(true, "A tool's hints agree with each other and with its scope."),
    PORTABLE_ROOT(false, "An input or output schema is one plain object at its root."),
    PORTABLE_SCHEMA(
            true,
            "Every argument has a plain name and one type, every array has `items`, and only objects have `properties`."),
    PORTABLE_LENGTH(true, "A tool's description has at most 1,024 characters, and instructions 2,048."),
    SIZE_BUDGET(
            true,
            "Where all tools are listed, their names, descriptions and input schemas fit in 40 KB unless there is a `tokenLimit`, and one tool's arguments in 19,000 bytes."),
    TOKEN_LIMIT(false, "A catalogue's tools take no more tokens than its own `tokenLimit`.");

    private final boolean waivable;
    private final String summary;

    Rule(boolean waivable, String summary) {
        this.waivable = waivable;
        this.summary = summary;
    }

    /** The stable name, such as {@code dangling-ref}. */
    public String id() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
    }

    public boolean waivable() {
        return waivable;
    }

    /** What holds when the rule finds nothing, in Markdown. */
    public String summary() {
        return summary;
    }
}

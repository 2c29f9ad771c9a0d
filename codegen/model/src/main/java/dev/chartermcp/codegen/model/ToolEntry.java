package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.Detail;
import dev.chartermcp.codegen.schema.Portable;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** A tool's entry in {@code tools/list}. Schemas that would take it over {@link #MAX_BYTES} are listed in less detail. */
public final class ToolEntry {
    /** With what a search adds to an entry, that is under 20 KB. */
    public static final int MAX_BYTES = 19_000;

    /** No tokenizer is common to all models. This is near what theirs make of such JSON. */
    public static final int BYTES_PER_TOKEN = 4;

    private final ToolContract tool;
    private final Schema input;
    private final Optional<Schema> output;
    private final long frameBytes;
    private final Optional<Detail> inputDetail;
    private final Detail outputDetail;

    /** The arguments come first, since a model must write those, and will see the result anyway. */
    public ToolEntry(ToolContract tool, String mode) {
        this.tool = tool;
        Schema wholeInput = Portable.input(tool.enforcedInput(), mode).edit(keywords -> keywords.remove("description"));
        Optional<Schema> wholeOutput = tool.enforcedOutput().map(schema -> Portable.output(schema, mode));
        frameBytes = Json.MAPPER.writeValueAsBytes(json(Json.object(), wholeOutput.map(any -> Json.object()))).length
                - "{}".length() * (wholeOutput.isPresent() ? 2L : 1L);
        long room = MAX_BYTES - frameBytes;
        inputDetail = Detail.fitting(wholeInput, room - bytesOf(wholeOutput.map(Detail.NONE::of)));
        input = inputDetail.orElse(Detail.WHOLE).of(wholeInput);
        outputDetail = wholeOutput
                .map(schema ->
                        Detail.fitting(schema, room - Detail.bytesOf(input)).orElse(Detail.NONE))
                .orElse(Detail.WHOLE);
        output = wholeOutput.map(outputDetail::of);
    }

    public ObjectNode toJson() {
        return json(input.toJson(), output.map(Schema::toJson));
    }

    /** Its size as compact JSON. */
    public long bytes() {
        return frameBytes + Detail.bytesOf(input) + bytesOf(output);
    }

    public int tokens() {
        return Math.toIntExact((bytes() + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN);
    }

    public boolean isWhole() {
        return inputDetail.equals(Optional.of(Detail.WHOLE)) && outputDetail.equals(Detail.WHOLE);
    }

    /** Whether it fits with every argument's own words. */
    public boolean keepsArguments() {
        return inputDetail.filter(Detail::keepsTop).isPresent();
    }

    private ObjectNode json(ObjectNode inputSchema, Optional<ObjectNode> outputSchema) {
        ObjectNode entry = Json.object()
                .put("name", tool.name())
                .put("title", tool.title())
                .put("description", tool.description())
                .set("inputSchema", inputSchema);
        outputSchema.ifPresent(schema -> entry.set("outputSchema", schema));
        return entry.set("annotations", tool.source().get("annotations").value());
    }

    private static long bytesOf(Optional<Schema> schema) {
        return schema.map(Detail::bytesOf).orElse(0L);
    }
}

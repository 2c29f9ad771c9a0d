package dev.chartermcp.core.results;

import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Tool;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps one tool's results under the size that clients accept. A larger one is cut once, and its pages are kept, so that
 * they all show one reading. If they are gone, a read-only tool reads again; no other tool ever runs for a cursor.
 * Results must already be fit to show, and may be changed.
 */
public final class Pager {
    private final PagedTool tool;
    private final KeptResults kept;

    public Pager(Tool tool, KeptResults kept) {
        this.tool = PagedTool.of(tool);
        this.kept = kept;
    }

    /** Whether a call asks for a further page. A cursor that is null or blank is none. */
    public boolean continues(ObjectNode arguments) {
        JsonNode cursor = arguments.path(tool.cursorArgument());
        return !cursor.isMissingNode()
                && !cursor.isNull()
                && !cursor.stringValue("?").isBlank();
    }

    /** Takes the cursor out of a call's arguments, before they are checked. */
    public @Nullable String takeCursor(ObjectNode arguments) {
        boolean given = continues(arguments);
        JsonNode cursor = arguments.remove(tool.cursorArgument());
        return given ? cursor.stringValue("").strip() : null;
    }

    /** Takes the offset out of a call's arguments, after they are checked. */
    public long takeOffset(ObjectNode arguments) {
        JsonNode offset = tool.takesOffset() ? arguments.remove(Marks.OFFSET_ARGUMENT) : null;
        return offset == null ? 0 : offset.longValue(Long.MAX_VALUE);
    }

    /** The result if it fits, and otherwise its page at {@code offset}. */
    public Mono<ToolResult> first(JsonNode result, long offset, Caller caller, ObjectNode arguments) {
        ToolResult whole = offset == 0 ? Format.of(result, tool.hasSchema()).whole(result, tool.isBound()) : null;
        return whole != null
                ? Mono.just(whole)
                : cut(result, offset, Owner.of(caller), Origin.of(arguments, tool.inputSchema()), tool.readOnly());
    }

    /** Likewise for the result of a task that this tool started. No call of the tool itself gives that again. */
    public Mono<ToolResult> firstOfTask(ObjectNode result, Caller caller) {
        ToolResult whole = Size.whole(result);
        return whole != null
                ? Mono.just(whole)
                : cut(result, 0, Owner.of(caller), Origin.UNKNOWN, /* canBeReadAgain= */ false);
    }

    /** The page that a cursor names. {@code newReading} is subscribed to only for a read-only tool. */
    public Mono<ToolResult> next(String text, Caller caller, ObjectNode arguments, Mono<JsonNode> newReading) {
        Owner owner = Owner.of(caller);
        Cursor cursor = Cursor.read(text, owner, tool.name())
                .orElseThrow(() -> invalid("is not one that %s gave to you".formatted(tool.name())));
        if (!cursor.origin().isContinuedBy(arguments)) {
            throw invalid("came from a call with other arguments");
        }
        boolean canReadAgain = tool.readOnly() && cursor.origin().isRepeatedBy(arguments);
        return kept.page(owner, cursor.resultId(tool.name()), cursor.page())
                .onErrorResume(outage -> canReadAgain ? Mono.empty() : Mono.error(unreachable()))
                .map(this::open)
                .switchIfEmpty(canReadAgain ? findAgain(cursor, owner, newReading) : Mono.error(this::expired));
    }

    private Mono<ToolResult> cut(JsonNode result, long offset, Owner owner, Origin origin, boolean canBeReadAgain) {
        return offLoop(
                () -> show(new CutResult(tool, owner, origin, result), Offset.of(offset), owner, canBeReadAgain));
    }

    private Mono<ToolResult> findAgain(Cursor cursor, Owner owner, Mono<JsonNode> newReading) {
        return newReading.flatMap(result -> offLoop(() -> {
            var cut = new CutResult(tool, owner, cursor.origin(), result);
            Offset offset = cut.find(cursor);
            return offset == null ? Mono.error(expired()) : show(cut, offset, owner, /* canBeReadAgain= */ true);
        }));
    }

    private Mono<ToolResult> show(CutResult cut, Offset offset, Owner owner, boolean canBeReadAgain) {
        int number = cut.cutFrom(offset);
        ToolResult page = open(cut.pages().get(number));
        if (number == cut.pages().size() - 1) {
            return Mono.just(page);
        }
        ToolResult ifNotKept = canBeReadAgain ? page : Format.read(cut.firstAlone(), tool.hasSchema());
        return kept.keep(owner, cut.id(), cut.pages(), canBeReadAgain).map(isKept -> isKept ? page : ifNotKept);
    }

    private ToolResult open(byte[] page) {
        return Format.read(Packing.unpack(page), tool.hasSchema());
    }

    /** Work that has left the event loops already stays where it is, in its tenant's turn. */
    private static Mono<ToolResult> offLoop(Supplier<Mono<ToolResult>> cutting) {
        return Mono.defer(() -> Schedulers.isInNonBlockingThread()
                ? Mono.defer(cutting).subscribeOn(Schedulers.boundedElastic())
                : cutting.get());
    }

    private ToolException invalid(String reason) {
        return new ToolException(
                "INVALID_CURSOR",
                "This cursor %s.".formatted(reason),
                "Nothing was changed. To continue a result, copy its cursor exactly and keep the other arguments."
                        + " For a new call, leave out \"%s\".".formatted(tool.cursorArgument()));
    }

    private ToolException expired() {
        return new ToolException(
                "CURSOR_EXPIRED",
                tool.readOnly()
                        ? "The rest of this result is no longer kept, and its place cannot be found again."
                        : "The rest of this result is no longer kept.",
                tool.readOnly()
                        ? "Call again without the cursor, to start from the first page."
                        : "The first call succeeded. Do not repeat it for the rest, but use a tool that reads.");
    }

    private static ToolException unreachable() {
        return new ToolException(
                "SERVER_BUSY",
                "The server cannot reach the rest of this result just now.",
                "Call again shortly with the same cursor.");
    }
}

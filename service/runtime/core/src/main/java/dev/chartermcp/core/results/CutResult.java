package dev.chartermcp.core.results;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One reading of a result, and the pages made of it. Each page is packed as soon as it is cut. */
final class CutResult {
    private final PagedTool tool;
    private final Owner owner;
    private final Format format;
    private final ObjectNode result;
    private final long content;
    private final int characters;
    private final Items items;
    private final List<byte[]> pages = new ArrayList<>();
    private Cursor first;
    private @Nullable Page firstPage;

    /** Takes over {@code result}. */
    CutResult(PagedTool tool, Owner owner, Origin origin, JsonNode result) {
        this.tool = tool;
        this.owner = owner;
        this.format = Format.of(result, tool.hasSchema());
        this.result = format.asObject(result);
        this.content = Fingerprints.ofText(result);
        this.characters = Size.of(result, Integer.MAX_VALUE);
        this.items = new Items(tool.takesOffset() ? tool.shape().lists(result) : List.of());
        this.first = new Cursor(origin, content, 0, 0, Items.Neighbours.NONE);
    }

    /** Where a cursor from an earlier reading points in this one; absent if that cannot be told. */
    @Nullable
    Offset find(Cursor cursor) {
        if (cursor.content() == content) {
            return new Offset(cursor.skipped(), cursor.page());
        }
        OptionalInt next = items.find(cursor.neighbours());
        return next.isPresent() ? new Offset(next.getAsInt(), 0) : null;
    }

    /** Makes the pages, once, and gives the number of the one at {@code offset}. Past the end, lists are empty. */
    int cutFrom(Offset offset) {
        cutWithout(Math.min(offset.items(), items.count()));
        if (offset.page() < pages.size()) {
            return offset.page();
        }
        cutWithout(items.count());
        return 0;
    }

    String id() {
        return first.resultId(tool.name());
    }

    List<byte[]> pages() {
        return pages;
    }

    /** The first page, for when the others cannot be fetched. */
    String firstAlone() {
        Page page = requireNonNull(firstPage);
        Page.End end = requireNonNull(page.end());
        return format.write(page.body(), Json.object().set(tool.noticeField(), new Notice(end, characters).notKept()));
    }

    private void cutWithout(int skipped) {
        items.drop(skipped);
        first = new Cursor(first.origin(), content, skipped, 0, Items.Neighbours.NONE);
        pages.clear();
        if (format == Format.BLOCKS) {
            BlockCutter.cut(result, this::add);
        } else if (Size.whole(result) != null) {
            add(new Page(result, null));
        } else if (!cutAsTree()) {
            pages.clear();
            TextCutter.cut(result, tool.shape(), this::add);
        }
    }

    private boolean cutAsTree() {
        if (result.has(tool.noticeField())) {
            // The backend sent a field that its contract lacks, and the notice would take its place.
            return false;
        }
        try {
            TreeCutter.cut(result, tool.shape(), this::add);
            return true;
        } catch (TreeCutter.NoRoom noRoom) {
            return false;
        }
    }

    private void add(Page page) {
        if (pages.isEmpty()) {
            firstPage = page;
        }
        ObjectNode notice = Json.object();
        if (page.end() != null) {
            notice.set(tool.noticeField(), noticeOf(page.end(), pages.size() + 1));
        }
        pages.add(Packing.pack(format.write(page.body(), notice)));
    }

    private JsonNode noticeOf(Page.End end, int nextPage) {
        var notice = new Notice(end, characters);
        int nextItem = first.skipped() + end.itemsBegun();
        if (tool.takesOffset()) {
            notice.counting(
                    items.count() - nextItem,
                    end.betweenItems() ? new Offset(nextItem, 0) : new Offset(first.skipped(), nextPage));
        }
        Cursor cursor = first.to(
                nextPage, tool.takesOffset() && end.betweenItems() ? items.around(nextItem) : Items.Neighbours.NONE);
        return notice.continuedBy(
                tool.name(), tool.cursorArgument(), cursor.write(owner, tool.name()), tool.readOnly());
    }
}

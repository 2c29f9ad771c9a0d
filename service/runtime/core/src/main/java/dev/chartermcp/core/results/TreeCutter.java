package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.results.Shape.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Cuts a result by its structure, in one pass. Each page has the result's own form: the outline of every container
 * that is under way, filled with as much as fits. Pages share the result's nodes.
 */
final class TreeCutter {
    /** The most that every page repeats, if all that remains is the items of lists. */
    private static final int MAX_REPEATED = 20_000;

    private static final int SMALL_VALUE = 1_000;
    private static final int MIN_PIECE = 200;
    private static final int MIN_ROOM = 4_000;
    private static final int MAX_POINTER = 500;
    private static final int MAX_FIELDS_NAMED = 10;
    private static final int MAX_FIELD_NAME = 60;

    /** Each level measures up to a page of what is below it, so this bounds the work for each character. */
    private static final int MAX_DEPTH = 32;

    /** The keys, the nesting or the required values leave a page no room for data. */
    static final class NoRoom extends RuntimeException {
        private NoRoom() {
            super(null, null, false, false);
        }
    }

    /** A container that is under way. {@code key} is absent for an item and for the root. */
    private static final class Open {
        final @Nullable String key;
        final JsonNode outline;
        final int cost;
        JsonNode onPage;

        Open(@Nullable String key, JsonNode outline, int cost) {
            this.key = key;
            this.outline = outline;
            this.cost = cost;
            this.onPage = copyOf(outline);
        }
    }

    private final Consumer<Page> pages;
    private final boolean repeatsAllButLists;
    private final List<Open> open = new ArrayList<>();
    private List<String> fieldsToCome = List.of();
    private int room = Size.PAGE;
    private int roomOnNewPage = Size.PAGE;
    private boolean hasData;
    private int itemsBegun;
    private boolean withinItem;

    private TreeCutter(Consumer<Page> pages, boolean repeatsAllButLists) {
        this.pages = pages;
        this.repeatsAllButLists = repeatsAllButLists;
    }

    /** Throws {@link NoRoom}, perhaps after some pages, if the result cannot be cut this way. */
    static void cut(ObjectNode result, Shape shape, Consumer<Page> pages) {
        boolean repeats = !shape.lists(result).isEmpty()
                && Size.of(shape.outline(result, Detail.ALL_BUT_LISTS), MAX_REPEATED) <= MAX_REPEATED;
        JsonNode last = new TreeCutter(pages, repeats).spread(null, result, shape, 0);
        pages.accept(new Page(last.asObject(), null));
    }

    /** Puts a container on as many pages as it needs, and gives its part on the last of them. */
    private JsonNode spread(@Nullable String key, JsonNode value, Shape shape, int overhead) {
        Detail detail = repeatsAllButLists && !withinItem ? Detail.ALL_BUT_LISTS : Detail.SHORT_VALUES;
        JsonNode outline = shape.outline(value, detail);
        var container = new Open(key, outline, overhead + Size.of(outline, 2 * Size.PAGE));
        if (roomOnNewPage - container.cost < MIN_ROOM || open.size() == MAX_DEPTH) {
            throw new NoRoom();
        }
        if (container.cost > room) {
            turn(pointer());
        }
        if (!open.isEmpty()) {
            add(innermost(), key, container.onPage);
        }
        open.add(container);
        room -= container.cost;
        roomOnNewPage -= container.cost;
        if (value.isArray()) {
            placeItems(value, shape);
        } else {
            placeProperties(value, shape, outline);
        }
        open.remove(container);
        roomOnNewPage += container.cost;
        return container.onPage;
    }

    private void placeItems(JsonNode array, Shape shape) {
        boolean pageable = !shape.lists(array).isEmpty();
        Shape items = shape.items();
        for (JsonNode item : array) {
            if (pageable) {
                // An item starts a new page rather than straddle two, so that an offset can name the place.
                if (hasData && Size.of(item, room) + 1 > room) {
                    turn(pointer());
                }
                itemsBegun++;
                withinItem = true;
            }
            place(null, item, items);
            withinItem &= !pageable;
        }
    }

    private void placeProperties(JsonNode object, Shape shape, JsonNode outline) {
        List<String> lists = shape.namesOfLists(object);
        List<String> names = repeatsAllButLists && !withinItem ? lists : smallestFirst(object, outline);
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (open.size() == 1) {
                fieldsToCome = names.subList(i, Math.min(names.size(), i + MAX_FIELDS_NAMED));
            }
            if (lists.contains(name)) {
                spread(name, object.get(name), shape.property(name), overhead(name));
            } else {
                place(name, object.get(name), shape.property(name));
            }
        }
    }

    /** What the outline lacks, in an order that puts a status or an error on the first page. */
    @SuppressWarnings("ReferenceEquality") // An outline shares the nodes that it keeps whole.
    private static List<String> smallestFirst(JsonNode object, JsonNode outline) {
        List<String> small = new ArrayList<>();
        List<String> medium = new ArrayList<>();
        List<String> large = new ArrayList<>();
        object.forEachEntry((name, value) -> {
            if (outline.get(name) != value) {
                int size = Size.of(value, Size.PAGE / 2);
                (size <= SMALL_VALUE ? small : size <= Size.PAGE / 2 ? medium : large).add(name);
            }
        });
        small.addAll(medium);
        small.addAll(large);
        return small;
    }

    private void place(@Nullable String key, JsonNode value, Shape shape) {
        int overhead = overhead(key);
        int need = overhead + Size.of(value, Size.PAGE - overhead);
        if (need > room && need <= roomOnNewPage) {
            turn(pointer());
        }
        if (need <= room) {
            add(innermost(), key, value);
            room -= need;
            hasData = true;
        } else if (value.isContainer()) {
            spread(key, value, shape, overhead);
        } else if (value.isString() && roomOnNewPage - overhead >= MIN_ROOM) {
            spreadText(key, value.stringValue(), overhead);
        } else {
            throw new NoRoom();
        }
    }

    private void spreadText(@Nullable String key, String text, int overhead) {
        if (room - overhead < MIN_PIECE) {
            turn(pointer());
        }
        for (int from = 0; from < text.length(); ) {
            if (from > 0) {
                turn(pointer() + step(innermost(), key));
            }
            String piece = Size.piece(text, from, room - overhead);
            add(innermost(), key, StringNode.valueOf(piece));
            room -= overhead + Size.of(piece, Size.PAGE);
            hasData = true;
            from += piece.length();
        }
    }

    /** What a value costs beside itself. It is negative if the value takes the place of its outline. */
    private int overhead(@Nullable String key) {
        if (key == null) {
            return 1;
        }
        JsonNode outline = innermost().outline.get(key);
        return outline == null ? Size.of(key, Size.PAGE) + 2 : -Size.of(outline, Size.PAGE);
    }

    private void turn(String at) {
        if (Size.of(at, MAX_POINTER) > MAX_POINTER) {
            throw new NoRoom();
        }
        List<String> fields = fieldsToCome.stream()
                .filter(name -> Size.of(name, MAX_FIELD_NAME) <= MAX_FIELD_NAME)
                .toList();
        pages.accept(new Page(
                open.get(0).onPage.asObject(),
                new Page.End(at, fields, itemsBegun, repeatsAllButLists && !withinItem, null)));
        for (int depth = 0; depth < open.size(); depth++) {
            Open container = open.get(depth);
            container.onPage = copyOf(container.outline);
            if (depth > 0) {
                add(open.get(depth - 1), container.key, container.onPage);
            }
        }
        room = roomOnNewPage;
        hasData = false;
    }

    /** To the innermost open container, on the page being filled. */
    private String pointer() {
        var pointer = new StringBuilder();
        for (int depth = 1; depth < open.size(); depth++) {
            pointer.append(step(open.get(depth - 1), open.get(depth).key));
        }
        return pointer.toString();
    }

    private Open innermost() {
        return open.get(open.size() - 1);
    }

    private static String step(Open parent, @Nullable String key) {
        return key == null
                ? "/" + (parent.onPage.size() - 1)
                : "/" + key.replace("~", "~0").replace("/", "~1");
    }

    private static void add(Open parent, @Nullable String key, JsonNode value) {
        if (key == null) {
            ((ArrayNode) parent.onPage).add(value);
        } else {
            ((ObjectNode) parent.onPage).set(key, value);
        }
    }

    private static JsonNode copyOf(JsonNode outline) {
        return outline instanceof ObjectNode object ? Json.object().setAll(object) : Json.array();
    }
}

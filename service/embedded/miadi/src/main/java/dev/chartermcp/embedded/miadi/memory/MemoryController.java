package dev.chartermcp.embedded.miadi.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.model.CollectMemoryRequest;
import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.api.miadi.model.MemoryContent;
import dev.chartermcp.api.miadi.model.MemoryItem;
import dev.chartermcp.api.miadi.model.MemoryItems;
import dev.chartermcp.api.miadi.model.MemoryLookup;
import dev.chartermcp.api.miadi.model.MemoryMeta;
import dev.chartermcp.api.miadi.model.MemoryTtl;
import dev.chartermcp.api.miadi.model.MemoryTtlRequest;
import dev.chartermcp.api.miadi.model.StoreMemoryRequest;
import dev.chartermcp.api.miadi.model.StoredMemory;
import dev.chartermcp.api.miadi.server.MemoryApi;
import dev.chartermcp.common.InvalidPatternException;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.KeyPatterns;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

@RestController
final class MemoryController implements MemoryApi {
    private static final int DEFAULT_KEYS = 4444;
    private static final int DEFAULT_ITEMS = 300;
    private static final int DEFAULT_SCANNED = 3000;
    private static final int PREVIEW_LENGTH = 100;
    private static final int MAX_MEGABYTES = 12;

    private final MemoryStore store;

    MemoryController(MemoryStore store) {
        this.store = store;
    }

    /** {@code type} is only the caller's guess: the reply has the type that is stored. */
    @Override
    public Mono<MemoryLookup> getMemory(
            @Nullable String key,
            @Nullable String list,
            @Nullable String pattern,
            @Nullable String type,
            ServerWebExchange exchange) {
        if ("true".equals(list)) {
            return Blocking.call(() -> matching(pattern, null, Integer.MAX_VALUE))
                    .map(keys ->
                            new MemoryLookup().keys(keys).count(keys.size()).timestamp(Timestamps.now()));
        }
        if (key == null) {
            throw ApiException.invalid("Give a key to read, or set list to true.");
        }
        return viewKeyContent(key, exchange).map(content -> Json.MAPPER.convertValue(content, MemoryLookup.class));
    }

    @Override
    public Mono<MemoryContent> viewKeyContent(String key, ServerWebExchange exchange) {
        return Blocking.call(() -> {
            Entry entry = store.require(key);
            return new MemoryContent()
                    .key(key)
                    .type(entry.type())
                    .value(entry.value())
                    .timestamp(Timestamps.now());
        });
    }

    @Override
    public Mono<StoredMemory> storeMemory(StoreMemoryRequest body, ServerWebExchange exchange) {
        return Blocking.call(() -> {
            String type = requireNonNullElse(body.getType(), MemoryTypes.ANY);
            int ttl = requireNonNullElse(body.getTtl(), MemoryStore.NEVER);
            JsonNode value = MemoryTypes.valueAs(type, body.getValue());
            store.put(body.getKey(), type, value, ttl);
            return new StoredMemory()
                    .key(body.getKey())
                    .value(value)
                    .ttl(ttl)
                    .message("Stored.")
                    .timestamp(Timestamps.now());
        });
    }

    @Override
    public Mono<MemoryMeta> getMemoryMeta(String key, ServerWebExchange exchange) {
        return Blocking.call(() -> {
            Entry entry = store.require(key);
            JsonNode value = entry.value();
            int[] start = (value.isString() ? value.stringValue() : value.toString())
                    .codePoints()
                    .limit(PREVIEW_LENGTH)
                    .toArray();
            return new MemoryMeta()
                    .key(key)
                    .exists(true)
                    .ttl(entry.ttl())
                    .type(value.getNodeType().name().toLowerCase(Locale.ROOT))
                    .dataType(entry.type())
                    .preview(new String(start, 0, start.length))
                    .lastModified(Timestamps.of(entry.modified()));
        });
    }

    @Override
    public Mono<MemoryTtl> updateMemoryTTL(MemoryTtlRequest body, ServerWebExchange exchange) {
        return Blocking.call(() -> {
            store.expire(body.getKey(), body.getTtl());
            return new MemoryTtl()
                    .key(body.getKey())
                    .ttl(body.getTtl())
                    .result(1)
                    .timestamp(Timestamps.now());
        });
    }

    @Override
    public Mono<KeyList> scanKeys(
            @Nullable String pattern, @Nullable String regex, @Nullable Integer limit, ServerWebExchange exchange) {
        return Blocking.call(() -> listOf(matching(pattern, regex, requireNonNullElse(limit, DEFAULT_KEYS))));
    }

    @Override
    public Mono<KeyList> searchCluster(String term, ServerWebExchange exchange) {
        String wanted = term.toLowerCase(Locale.ROOT);
        return Blocking.call(() ->
                listOf(store.keys("", key -> key.toLowerCase(Locale.ROOT).contains(wanted), Integer.MAX_VALUE)));
    }

    @Override
    public Mono<MemoryItems> gatherMemoryValues(
            @Nullable String pattern,
            @Nullable String regex,
            @Nullable Integer limit,
            @Nullable Integer scanLimit,
            ServerWebExchange exchange) {
        int most = Math.min(requireNonNullElse(limit, DEFAULT_ITEMS), requireNonNullElse(scanLimit, DEFAULT_SCANNED));
        return Blocking.call(() -> itemsOf(matching(pattern, regex, most)));
    }

    @Override
    public Mono<MemoryItems> collectMemory(CollectMemoryRequest body, ServerWebExchange exchange) {
        return Blocking.call(() -> itemsOf(body.getKeys().stream().distinct().toList()));
    }

    private List<String> matching(@Nullable String pattern, @Nullable String regex, int limit) {
        String glob = requireNonNullElse(pattern, "*");
        try {
            Predicate<String> matches = KeyPatterns.glob(glob);
            return store.keys(
                    KeyPatterns.prefixOf(glob), regex == null ? matches : matches.and(KeyPatterns.regex(regex)), limit);
        } catch (InvalidPatternException unusable) {
            throw ApiException.invalid(requireNonNull(unusable.getMessage()));
        }
    }

    private static KeyList listOf(List<String> keys) {
        return new KeyList().keys(keys).count(keys.size()).timestamp(Timestamps.now());
    }

    /** A missing key is left out, since null is a value that a key may hold. */
    private MemoryItems itemsOf(List<String> keys) {
        List<MemoryItem> items = new ArrayList<>();
        long bytes = 0;
        for (String key : keys) {
            Entry entry = store.find(key).orElse(null);
            if (entry != null) {
                bytes += entry.json().length;
                if (bytes > MAX_MEGABYTES << 20) {
                    throw ApiException.invalid(
                            "These values come to more than %d MB. Ask for fewer keys.".formatted(MAX_MEGABYTES));
                }
                items.add(new MemoryItem().key(key).value(entry.value()));
            }
        }
        return new MemoryItems().items(items).count(items.size()).timestamp(Timestamps.now());
    }
}

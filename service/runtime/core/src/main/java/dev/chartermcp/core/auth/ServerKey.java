package dev.chartermcp.core.auth;

import dev.chartermcp.spi.Scope;
import java.util.Set;

/** What is kept of a {@code chk_} key. {@code id} is the start of its hash. */
public record ServerKey(String id, String catalogue, String userId, Set<Scope> scopes, String createdAt) {}

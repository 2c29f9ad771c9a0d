package dev.chartermcp.oauth.grants;

import reactor.core.publisher.Mono;

/**
 * A code or refresh token that has been recognised, but not yet used up.
 *
 * @param spend uses it up, and gives false if that shows it to have been used before, and so stolen
 */
record Redemption(String grantId, GrantKey key, boolean isRefresh, Mono<Boolean> spend) {}

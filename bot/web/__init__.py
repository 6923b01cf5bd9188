"""The page for exported chats, and its API. Nothing that it is sent outlives the request."""

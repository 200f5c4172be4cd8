"""One meld, one opening, one lay-off or one swap, judged with no search."""

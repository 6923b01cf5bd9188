"""BART and T5 on ONNX Runtime in int8.

It packs the weights for the CPU once, where CTranslate2 packs them again for every token that it writes.
"""

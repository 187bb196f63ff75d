mod hosting;
mod keeping;
